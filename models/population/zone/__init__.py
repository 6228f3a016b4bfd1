"""The model of a zone as a whole, from its features."""
