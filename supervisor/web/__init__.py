"""The web UI and its JSON routes: a thin shell over the API."""
