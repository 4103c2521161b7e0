"""How a command says that it failed."""

import re
import sys

# Control characters, and Unicode's controls of text direction.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(line: str) -> str:
    """Text from a file, with whatever a terminal would act on spelt out, as in `\\x1b`."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], line)


def complain(message: str) -> int:
    print("moondice:", harmless(" ".join(message.splitlines())), file=sys.stderr)
    return 1
