"""Runs git commands and turns their output into Python values."""
