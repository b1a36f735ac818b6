"""Step 1: a file's bytes become grids of text."""
