"""The scene in which a world is played, and its panels."""
