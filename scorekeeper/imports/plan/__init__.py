"""Step 4: what those matches add to a group, and how that is taken back."""
