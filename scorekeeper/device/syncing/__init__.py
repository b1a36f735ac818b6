"""Laying the commands that wait over what the server last confirmed."""
