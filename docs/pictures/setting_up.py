"""Settings, an import, a pack, and what the command line draws."""

import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

from PIL import Image
from shots import HERE, keep_page, launch

from moondice.campaign.packs import import_pack
from tests.ui.sources.helping import soon

_CITY = """\
Faction,Tier,Hold,Status,Turf,Colour
The Crows,III,W,-2,The old watchtower,black
The Eel Wives,I,S,helpful,The fish market,green
The Tallymen,II,W,0,,grey
Total,6,,,,

Person,Faction,Role
Mother Pike,The Eel Wives,Leader
"""


def make(folder: Path) -> None:
    gm = launch(folder)
    gm.window.resize(1360, 800)  # The sections of Settings then fit on one line.
    gm.click("Variants", gm.page("Settings"))
    keep_page(gm, "variants", bottom=461)
    gm.click("Files", gm.page("Settings"))
    keep_page(gm, "files", top=248, bottom=645)

    (folder / "city.csv").write_text(_CITY, "utf-8")
    gm.drop(folder / "city.csv")
    soon(lambda: "Mother Pike" in gm.words())
    keep_page(gm, "import", bottom=345)
    gm.click("Cancel")

    manual = (HERE.parent / "packs.md").read_text("utf-8")
    gm.desk.do(import_pack, re.search(r"```toml\n(.*?)```", manual, re.S)[1], "harbour.toml")
    gm.click(gm.page("Characters").new)
    keep_page(gm, "pack", bottom=530)

    photo = files("moondice_resources") / "photos" / "numerals.jpg"
    scan = [sys.executable, "-m", "moondice", "scan", str(photo), "--annotate", "seen"]
    subprocess.run(scan, check=True, cwd=folder)
    (seen,) = (folder / "seen").iterdir()
    with Image.open(seen) as picture:
        picture.convert("RGB").resize((720, 540)).save(HERE / "scan.jpg", quality=80)
