import sys

from moondice.cli import main

sys.exit(main())
