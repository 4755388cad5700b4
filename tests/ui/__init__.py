"""The real scenes, driven by real key and mouse events."""
