from click.testing import CliRunner

from scorekeeper.cli import main


def run(*arguments, code=0, env=None):
    """Runs the `scorekeeper` command, asserts its exit code, and gives what it printed."""
    result = CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output
