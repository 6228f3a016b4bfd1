"""Geometry, grids and place names."""
