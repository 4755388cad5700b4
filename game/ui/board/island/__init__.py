"""A sinking island: its terraces, its sea and weather, and its boat."""
