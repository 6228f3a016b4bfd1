"""Panels of regions and years, net migration, and its forecast."""
