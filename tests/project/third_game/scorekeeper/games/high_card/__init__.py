"""High Card: everybody draws one card, and the highest wins."""
