"""The world, its events, the dice and the rules. No pygame and no files."""
