"""Algorithms of the migration workflow."""
