"""Changes to one match: its rounds, its table, and undo."""
