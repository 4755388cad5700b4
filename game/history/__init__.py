"""A game's past: the timeline and its save files."""
