import os
import subprocess
from pathlib import Path

import deno


def test_the_scripts_own_tests_pass():
    command = [deno.find_deno_bin(), "test", "--no-check", "--no-config", Path(__file__).parent]
    quiet = {**os.environ, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    result = subprocess.run(command, env=quiet, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
