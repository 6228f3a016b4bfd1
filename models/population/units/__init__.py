"""Models of buildings and of grid cells, which are learned from the zones' totals alone."""
