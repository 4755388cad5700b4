"""Events, traits and goals in words."""
