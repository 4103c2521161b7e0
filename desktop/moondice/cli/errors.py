"""How a command says that it failed."""

import sys


def complain(message: str) -> int:
    print("moondice:", " ".join(message.splitlines()), file=sys.stderr)
    return 1
