"""Sources of dice, and the tray that collects their readings. No Qt and no game."""

import os
import sys

if sys.platform == "win32":
    # Media Foundation is reported to open cameras far sooner so. OpenCV reads this as it loads.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
