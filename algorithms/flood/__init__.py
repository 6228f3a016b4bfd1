"""Flood loss and exposure."""
