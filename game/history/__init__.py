"""A game's past: the timeline, its save files, and the words that tell it."""
