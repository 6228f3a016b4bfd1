"""The forest, validation and model file that the workflows share."""
