"""Every sound in the game, as arithmetic. `tools.make_sounds` writes them."""
