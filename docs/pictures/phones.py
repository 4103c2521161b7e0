"""Three phones side by side, played in real Chromium: the sheet, a roll, and the moon choice."""

from importlib.resources import files
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from shots import save

from tests.phones.browser import CHROMIUM, Handset, chromium
from tests.phones.table import PhoneTable

WIDTH, HEIGHT, GAP, CORNER = 390, 720, 24, 26
SCALE = 2  # drawn large and then shrunk, which smooths the corners
GROUND, RIM = "#0b0c0f", "#3a3f49"


def make(folder: Path) -> None:
    if not CHROMIUM:
        raise SystemExit("The phones' picture needs `chromium` on PATH.")
    table = PhoneTable(folder)
    try:
        with chromium() as browser:
            url = table.seat_url("Wren")
            screens = _play(Handset(browser, url, (WIDTH, HEIGHT), device_scale_factor=SCALE))
    finally:
        table.close()
    save(_side_by_side(screens), "phones")


def _play(phone: Handset) -> list[Image.Image]:
    def screen() -> Image.Image:
        phone.settle()
        phone.page.evaluate(
            "async () => { document.activeElement.blur(); await document.fonts.ready }"
        )
        return Image.open(BytesIO(phone.page.screenshot()))

    sheet = screen()
    phone.tap("Prowl")
    phone.is_on("Now")
    roll = screen()
    phone.photograph(str(files("moondice_resources") / "photos" / "prowl.jpg"))
    phone.shows("Let the Beast in")
    phone.shows("Tap a die to correct it")
    return [sheet, roll, screen()]


def _side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height, gap, corner = (SCALE * one for one in (WIDTH, HEIGHT, GAP, CORNER))
    picture = Image.new("RGB", (gap + len(screens) * (width + gap), height + 2 * gap), GROUND)
    mask = Image.new("L", (width, height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, width, height), corner, fill=255)
    for place, screen in enumerate(screens):
        left = gap + place * (width + gap)
        picture.paste(screen, (left, gap), mask)
        box = left, gap, left + width, gap + height
        ImageDraw.Draw(picture).rounded_rectangle(box, corner, outline=RIM, width=2 * SCALE)
    return picture.reduce(SCALE)
