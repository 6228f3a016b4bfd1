"""The readers of the inputs that the folder above declares."""
