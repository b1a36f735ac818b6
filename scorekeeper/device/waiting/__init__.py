"""The pages about changes that the server has not taken."""
