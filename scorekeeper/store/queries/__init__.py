"""The SQL behind each method of a transaction."""
