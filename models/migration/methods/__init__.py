"""The methods that a forecast chooses among, and how each is fitted."""
