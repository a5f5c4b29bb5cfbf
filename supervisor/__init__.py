"""Run many coding agents on one repository."""

__version__ = "0.2.0"
