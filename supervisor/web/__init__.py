"""The web UI and its JSON routes. They call the API and render its answers."""
