"""Controls, the focus that moves among them, and messages."""
