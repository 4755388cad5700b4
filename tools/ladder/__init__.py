"""Measures the Voyage: `python -m tools.ladder --help`."""
