"""Sources of dice, and the tray that collects their readings. No Qt and no game."""

import os
import sys

if sys.platform == "win32":
    # Media Foundation is reported to open cameras far sooner with hardware transforms off.
    # OpenCV reads this variable when it is imported.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
