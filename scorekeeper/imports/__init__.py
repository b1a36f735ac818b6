"""Importing. A file becomes grids, a grid gets a reading, and a reading gives matches."""
