"""Run many coding agents on one repository."""

__version__ = "0.3.0"
