"""The Python packages that Inhabit needs, and their installer. It uses none of them."""
