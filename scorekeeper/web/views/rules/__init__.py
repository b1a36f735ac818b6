"""The guides, the rule book, the referee, and the fields for house rules."""
