"""Where labels come from, and which buildings to label next."""
