"""The window, the keyboard, gamepads and sound."""
