"""Runs Scorekeeper, setting it up first if need be. Arguments go to the `scorekeeper` command."""

import sys

from environment import prepare, run_module

prepare()
run_module("scorekeeper", *sys.argv[1:])
