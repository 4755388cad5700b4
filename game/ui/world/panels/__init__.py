"""The panels round the board. Each draws a frame of the world, and answers with actions."""
