"""The cards of a sinking island."""
