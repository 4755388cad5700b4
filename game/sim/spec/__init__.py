"""What a world is made from: its species, grounds, goal and board, and the words of its commands."""
