"""Runs checks on the workers of a Dask cluster. Dask is an optional extra, and is imported only when used."""
