"""The terminal dashboard. It calls the API and renders its answers."""
