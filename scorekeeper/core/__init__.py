"""Every decision about a group or a match: see `deciding.py`.

It needs only the standard library, and has no clock, no randomness and no I/O.
"""
