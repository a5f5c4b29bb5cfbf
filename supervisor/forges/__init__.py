"""Adapters for the sites that host issues and pull requests."""
