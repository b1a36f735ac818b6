"""The same pages on the phone, over its copy of each group and the commands that still wait."""
