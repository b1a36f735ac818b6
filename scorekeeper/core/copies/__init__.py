"""Two copies of a match, or of a group, made one. `docs/syncing.md` has the rules."""
