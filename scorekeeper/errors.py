"""Problems that arise outside the rules of the games."""

from scorekeeper.engine.verdict import Problem


class Malformed(Problem):
    """A request that cannot be read at all."""


class NotFound(Problem):
    """An id that leads nowhere."""


class TooLarge(Problem):
    """A body past its limit."""


class TooMany(Problem):
    """An address past its limit."""


class Unavailable(Problem):
    """The database cannot be used just now. The same request may succeed later."""


class SetupError(Problem):
    """Something for whoever runs the server to put right."""
