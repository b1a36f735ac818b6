"""Every decision about a group or a match: `decide(state, command, now)`.

It needs only the standard library, and has no clock, no randomness and no I/O.
"""
