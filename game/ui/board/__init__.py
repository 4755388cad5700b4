"""The board: its camera, ground, organisms and marks."""
