"""Algorithms of the population workflow."""
