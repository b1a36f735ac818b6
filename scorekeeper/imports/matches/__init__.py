"""Step 3: a grid and its reading, or a JSON export, become matches."""
