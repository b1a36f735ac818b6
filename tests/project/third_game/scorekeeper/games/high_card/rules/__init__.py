"""How High Card is scored."""
