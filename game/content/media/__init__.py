"""A mod's pictures, sounds and fonts, read as artists' own tools write them."""
