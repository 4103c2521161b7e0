"""Where the frozen program starts."""

import sys

from moondice.cli import main

sys.exit(main())
