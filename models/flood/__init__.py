"""Flood loss: predictors, the loss model, and exposure."""
