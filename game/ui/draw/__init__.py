"""Text, shapes and sprites, and the rectangles that they go in."""
