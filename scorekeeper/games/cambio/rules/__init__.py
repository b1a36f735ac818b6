"""How a round is scored and a match is played. Needs only the standard library."""
