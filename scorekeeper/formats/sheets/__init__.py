"""Score sheets. A file becomes grids; a `Reading` is guessed for each, and then applied."""
