"""Step 2: what each part of a grid means."""
