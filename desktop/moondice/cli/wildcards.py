"""Names such as `*.jpg`, which the shells of Windows leave for the program to expand."""

import glob
import sys
from collections.abc import Iterable


def expanded(names: Iterable[str], system: str = sys.platform) -> list[str]:
    """A pattern that matches nothing is kept, so that it is reported as missing."""
    if system != "win32":
        return list(names)
    # Escape “[”, which a Windows file name may contain. It cannot contain * or ?.
    return [one for name in names for one in sorted(glob.glob(name.replace("[", "[[]"))) or [name]]  # noqa: PTH207
