"""A phone's waiting commands, and its copy of a group. Both ends run this code."""
