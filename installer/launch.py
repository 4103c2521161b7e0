"""Where the frozen program starts."""

import runpy
import sys
from pathlib import Path

try:
    from moondice.cli import main
except Exception as error:  # A virus scanner may have taken a library away, for one.
    failed_start = runpy.run_path(str(Path(__file__).with_name("failed_start.py")))
    message = failed_start["explain"](error)
    print("moondice:", message, file=sys.stderr)
    if failed_start["needs_dialog"]():
        failed_start["show_system_dialog"](message)
    sys.exit(1)

sys.exit(main())
