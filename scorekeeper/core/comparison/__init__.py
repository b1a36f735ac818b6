"""Two copies of a match, laid side by side as two sheets of paper. `compare.py` is the way in."""
