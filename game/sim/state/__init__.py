"""The running state: its arrays and tables, the events, and `apply`, which alone writes it."""
