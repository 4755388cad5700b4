"""The screens of a voyage."""
