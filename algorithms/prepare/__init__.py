"""Algorithms that get data ready."""
