"""What a page shows when a change could not simply go in."""
