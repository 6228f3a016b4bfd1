"""Styles, and how results arrive on the map."""
