"""Reads the commands that an earlier release left waiting on a phone."""
