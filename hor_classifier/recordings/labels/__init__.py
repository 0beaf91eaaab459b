"""Where people are known to be, and in which scan."""
