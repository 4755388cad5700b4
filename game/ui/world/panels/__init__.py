"""The panels round the board. Each draws a snapshot of the world, and answers with actions."""
