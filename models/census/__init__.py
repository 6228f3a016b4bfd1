"""Place names, units of people, and matching a census to zones."""
