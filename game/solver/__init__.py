"""Search and bots, over the rules alone."""
