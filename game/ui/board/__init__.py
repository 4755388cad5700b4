"""The board: its camera, ground, figures and marks."""
