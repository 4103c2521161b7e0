"""The command line."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from moondice.cli.errors import complain
from moondice.cli.parser import parse
from moondice.rules.errors import RuleError

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    # On Windows, a pipe or a file would get an old code page, in which “−3” becomes “?3”.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A legacy console, or a file name that is not UTF-8, must not end in a traceback.
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        status = parse(sys.argv[1:] if argv is None else argv)()
        print(end="", flush=True)
    except RuleError as error:
        return complain(str(error))
    except OSError as error:
        if _is_closed_pipe(error):
            # Python flushes once more as it exits, and would complain of the same pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        where = f"{error.filename}: " if error.filename else ""
        return complain(f"{where}{error.strerror or error}.")
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a closed pipe as an invalid argument."""
    as_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or as_on_windows
