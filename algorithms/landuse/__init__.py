"""The land-use algorithms."""
