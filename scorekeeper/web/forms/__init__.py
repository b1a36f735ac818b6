"""What the pages' forms send, checked."""
