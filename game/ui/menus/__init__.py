"""The screens before, over and between games."""
