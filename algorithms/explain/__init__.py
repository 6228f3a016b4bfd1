"""Algorithms that look inside saved models."""
