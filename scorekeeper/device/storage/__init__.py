"""What the phone keeps: its records, its copies of groups, and the commands that wait."""
