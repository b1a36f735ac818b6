"""Scorekeeper. This file imports nothing, so that loading the engine loads no Flask."""
