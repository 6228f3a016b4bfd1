"""Columns of numbers for the models, from buildings, POIs and lights."""
