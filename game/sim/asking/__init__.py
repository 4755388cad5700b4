"""Asking how things stand, and what would happen. Nothing here changes the world that it is given."""
