"""The Camera section of Settings: choose one, aim it, and make a test throw."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from moondice.devices.camera.cameras import Camera, find_again
from moondice.devices.camera.region import Region
from moondice.devices.photos.reader_bridge import reading_of
from moondice.rules.dice import Source
from moondice.ui.desk import Desk
from moondice.ui.sources.guide import DiceStrip
from moondice.ui.sources.lamps import READ_NOW
from moondice.ui.sources.teach import LogoChoice, TeachView
from moondice.ui.sources.viewfinder import Viewfinder
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, Chips
from moondice.ui.widgets.file_dialogs import ask_for_file
from moondice.ui.widgets.layout import STRETCH, column, divider, row
from moondice.ui.widgets.setup_step import SetupStep
from moondice.ui.widgets.text import paragraph

_VIDEOS = "Videos (*.mp4 *.mov *.webm *.mkv *.avi)"
_AIM = (
    "Look down on it from as near overhead as you can. "
    "Drag a box round the tray, and everything outside it is ignored."
)
_UNSURE = "The camera is not sure of these. Throw them again, well apart and clear of the edge."
_SEE_ADVICE = "The camera is not sure of these. Mend what step 2 says, and throw again."
_LOGO = "One of these shows a logo. Say below what it stands for."


class CameraSection(QWidget):
    """The guided set-up, which says what is wrong with the picture as it is measured."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._sensors = sensors = desk.sensors
        self._camera = camera = sensors.camera
        self.cameras, self.state = Chips(self._choose), paragraph()
        self.choosing = SetupStep(1, "Choose a camera", self.cameras, self.state)

        self.viewfinder = Viewfinder(camera.set_region)
        self.whole = Chip("Use the whole picture", lambda: camera.set_region(Region()))
        self.advice = paragraph(tone="warning")
        advice = column(self.advice, paragraph(_AIM), row(self.whole, STRETCH), STRETCH)
        aim = row(gap=theme.PAD)
        aim.addWidget(self.viewfinder, 2)
        aim.addLayout(advice, 1)
        self.aiming = SetupStep(2, "Aim it at your dice tray", aim)

        self.verdict, self.dice = paragraph(), DiceStrip()
        self.read_now = Chip("Read now", sensors.read_camera_now, key=READ_NOW)
        test = row(self.read_now, self.dice, STRETCH)
        self.testing = SetupStep(3, "Make a test throw", self.verdict, test)

        self.teach, self.logo = TeachView(desk), LogoChoice(desk)
        dice = row(gap=theme.PAD)
        dice.addWidget(self.teach, 3)
        dice.addWidget(self.logo, 2)
        steps = self.choosing, self.aiming, self.testing
        self.setLayout(column(*steps, divider(), dice, gap=theme.PAD))
        desk.camera_changed.connect(self._refresh)
        desk.camera_picture_changed.connect(self._show_picture)

    def showEvent(self, event: QShowEvent) -> None:
        self._camera.cameras.start()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._camera.cameras.stop()
        self._sensors.drop_test_throw()

    def _offered(self) -> tuple[dict[str, Camera], str]:
        """The cameras by key, and the chosen one's key. It stays listed while it is unplugged."""
        cameras = list(self._camera.cameras.devices or ())
        chosen = self._camera.setup.camera
        if chosen and not find_again(chosen, cameras):
            cameras.append(chosen)
        offered = {f"{one.index} {one.name}": one for one in cameras}
        found = find_again(chosen, cameras) if chosen and self._camera.setup.on else None
        return offered, next((key for key, one in offered.items() if one is found), "")

    def _choose(self, key: str) -> None:
        if key != "file":
            self._camera.choose(self._offered()[0].get(key))
        elif path := ask_for_file("A video of dice", _VIDEOS):
            self._camera.choose(Camera.of_file(path))

    def _show_picture(self) -> None:
        if self.isVisible():
            self.viewfinder.show_picture(self._camera.picture)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        camera, (offered, chosen) = self._camera, self._offered()
        names = {key: one.name for key, one in offered.items()}
        self.cameras.set_options({"": "Off", **names, "file": "A video file…"}, chosen)
        conditions = camera.conditions
        if state := camera.state:
            granted = f" It gives {conditions.summary}." if conditions and camera.is_well else ""
            self.state.set_text(state.message + granted, "quiet" if state.is_fine else "warning")
        elif camera.cameras.devices == []:
            self.state.set_text("No camera was found. Plug one in, or try a video file.", "quiet")
        else:
            self.state.set_text("No picture is stored, and none leaves this computer.", "quiet")

        self.viewfinder.region = camera.setup.region
        self._show_picture()
        boxed_in = camera.setup.region != Region()
        self.whole.setVisible(boxed_in)
        faults = conditions.advice if conditions else []
        self.advice.show_text("\n".join(faults))

        sighting = camera.last_sighting
        scan = sighting.scan.with_logo(camera.logo.value) if sighting else None
        dice = reading_of(scan, Source.CAMERA).dice if scan else ()
        works = bool(dice and scan and scan.sure)
        if works:
            self.verdict.set_text("If these are your dice, you are ready to play.", "success")
        elif scan and scan.sure_but_for_logo:
            self.verdict.set_text(_LOGO, "warning")
        elif dice:
            self.verdict.set_text(_SEE_ADVICE if faults else _UNSURE, "warning")
        else:
            self.verdict.set_text("Throw a few dice. They are read as soon as they rest.", "quiet")
        self.dice.show_dice(dice)

        self.choosing.show_progress(True, camera.is_well)
        # Aiming opens as soon as there is a picture: the camera may not settle until the user has
        # dragged a box that shuts out whatever is moving.
        self.aiming.show_progress(
            camera.picture is not None, (bool(dice) or boxed_in) and not faults
        )
        self.testing.show_progress(camera.is_well, works)
