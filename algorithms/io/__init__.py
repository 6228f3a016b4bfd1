"""Layers, rasters and files, into arrays and out again."""
