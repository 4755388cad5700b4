"""Asking questions of a world: its traits, its heredity, its branches, and what if."""
