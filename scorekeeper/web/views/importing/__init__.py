"""The import page: what saving would do, and how the sheet was read."""
