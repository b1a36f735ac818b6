"""Home, starting a match, and a group's history and settings."""
