"""Changes to a group: its people, its seasons, and which matches it has."""
