"""What is stored, exported and imported. Nothing here needs a database or a request."""
