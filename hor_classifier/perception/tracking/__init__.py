"""People followed from scan to scan."""
