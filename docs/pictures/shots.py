"""Starts the app for a picture, and saves what it shows."""

from pathlib import Path
from tempfile import mkdtemp

from PIL import Image, ImageQt
from PySide6.QtWidgets import QWidget

from moondice.campaign.create import create_campaign
from moondice.host.phone_switch import MakeSwitch
from moondice.host.prefs import Prefs
from moondice.phones.switch import ServerSwitch
from moondice.ui.app import make_window
from tests.driving import Driver, settle

HERE = Path(__file__).resolve().parent


def welcome(folder: Path, switch: MakeSwitch = ServerSwitch) -> Driver:
    """The app with no campaign open, in a window small enough to read in Help."""
    # The window shows this path, and the scratch folder's own name would change every picture.
    window = make_window(Prefs(folder / "settings.json"), Path("Documents/Moondice"), switch)
    window.resize(1280, 800)
    window.show()
    settle()
    return Driver(window)


def launch(folder: Path, edition: str = "published", switch: MakeSwitch = ServerSwitch) -> Driver:
    """The app on a new copy of the sample campaign."""
    own = Path(mkdtemp(dir=folder))
    gm = welcome(own, switch)
    path = own / "Sample.moondice"
    create_campaign(path, sample=True, edition=edition)
    gm.desk.open(path)
    settle()
    return gm


def second_screen(gm: Driver) -> QWidget:
    gm.second.set_motion(False)
    gm.second.window.resize(1280, 720)
    gm.press("F2")
    return gm.second.window


def grab(widget: QWidget) -> Image.Image:
    for _ in range(3):
        settle()
    return ImageQt.fromqimage(widget.grab().toImage()).convert("RGB")


def save(picture: Image.Image, name: str) -> None:
    """256 colours keep the repository and the installers small."""
    fewer = picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE, kmeans=2)
    fewer.save(HERE / f"{name}.png", optimize=True)


def keep(widget: QWidget, name: str) -> None:
    save(grab(widget), name)


def keep_page(gm: Driver, name: str, top: int = 0, bottom: int | None = None) -> None:
    """The open page, without the roll panel beside it or the bars above and below."""
    picture, panel = grab(gm.window), gm.panel.geometry()
    corner = gm.panel.mapTo(gm.window, gm.panel.rect().topLeft())
    box = (0, corner.y() + top, corner.x(), corner.y() + (bottom or panel.height()))
    save(picture.crop(box), name)
