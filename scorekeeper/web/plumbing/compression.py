"""Compresses the server's answers."""

import zlib
from functools import lru_cache

_LEVEL = 2  # higher levels cost more time than they save on the wire
_GZIP = 16 + zlib.MAX_WBITS
_END_OF_STYLE = b"</style>"


def gzipped(body: bytes) -> bytes:
    """Every scoreboard of a game begins with the same long style, which is compressed only once."""
    start, mark, rest = body.partition(_END_OF_STYLE)
    if not (mark and start.startswith(b"<!doctype html>")):
        return zlib.compress(body, _LEVEL, _GZIP)
    compressed_start, paused = _begun(start + mark)
    compressor = paused.copy()
    return compressed_start + compressor.compress(rest) + compressor.flush()


@lru_cache(maxsize=8)
def _begun(start: bytes) -> tuple[bytes, "zlib._Compress"]:
    compressor = zlib.compressobj(_LEVEL, wbits=_GZIP)
    return compressor.compress(start) + compressor.flush(zlib.Z_SYNC_FLUSH), compressor
