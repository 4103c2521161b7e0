"""Follows "Your first evening", step by step."""

from pathlib import Path

from shots import grab, keep, save, welcome

from tests.ui import first_evening


def make(folder: Path) -> None:
    gm = welcome(folder)
    save(grab(gm.window).crop((210, 170, 1070, 660)), "welcome")
    first_evening.make_the_campaign(gm)
    first_evening.make_the_characters(gm)
    first_evening.make_the_crew(gm)
    first_evening.start_the_evening(gm)
    first_evening.roll(gm)
    gm.window.resize(1280, 640)
    keep(gm.window, "first-roll")
