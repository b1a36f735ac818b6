"""What a score sheet's cells and labels look like, and how a sheet is written."""
