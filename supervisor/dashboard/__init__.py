"""The terminal dashboard: a thin shell over the API."""
