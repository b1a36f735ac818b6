"""Runs Scorekeeper, setting it up first if need be. Arguments go to the `scorekeeper` command."""

import os
import sys

from environment import prepare, run_module

addresses = [*sys.argv[1:], os.environ.get("SCOREKEEPER_DATABASE", "")]
prepare("postgresql" if any("postgres" in address for address in addresses) else None)
run_module("scorekeeper", *sys.argv[1:])
