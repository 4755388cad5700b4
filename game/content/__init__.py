"""Mods, the base game among them, read into validated species, scenarios and asset look-ups."""
