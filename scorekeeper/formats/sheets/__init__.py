"""Score sheets: a column for each player, and a row for each round."""
