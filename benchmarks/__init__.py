"""Measures the speed goals. `docs/speed.md` has the method and the figures."""
