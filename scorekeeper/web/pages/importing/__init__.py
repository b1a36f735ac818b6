"""The pages that bring in a file or a handed-over match, and take an import back."""
