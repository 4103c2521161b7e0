"""Why the operating system refused a file, in words that tell the user what to do."""

import errno
import sys
from pathlib import Path

IN_USE = "it is open in another program, or is protected"


def cause_of(error: OSError, system: str = sys.platform) -> str:
    if system == "win32":
        # Windows' “Access is denied” most often means that another program has the file open.
        if isinstance(error, PermissionError):
            return IN_USE
        if error.errno == errno.EINVAL:
            return 'Windows allows none of < > : " | ? * in a name'
        if isinstance(error, FileNotFoundError) and Path(error.filename or "").parent.is_dir():
            return "it is gone, its path is too long, or Controlled folder access protects it"
    if system == "darwin" and error.errno == errno.EPERM:
        return (
            "it is locked, or Moondice must be allowed there in System Settings, "
            "under Privacy & Security, Files & Folders"
        )
    return error.strerror or str(error)
