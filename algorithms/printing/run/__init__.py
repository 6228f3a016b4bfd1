"""The work of the algorithms that the folder above declares."""
