"""Results as HTML reports."""
