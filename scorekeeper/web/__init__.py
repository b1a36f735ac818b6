"""Pages and the API: parse, delegate, render."""
