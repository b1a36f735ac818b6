"""The scoreboard, and the other pages of one match."""
