"""Pictures that are written to files, with no window."""
