"""Runs the tests, setting them up first if need be. Arguments go to pytest."""

import os
import sys

from environment import ROOT, prepare, run_module

prepare("dev")
os.chdir(ROOT)
run_module("pytest", "-q", "--numprocesses=2", *sys.argv[1:])
