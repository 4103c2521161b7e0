"""The Table and the second screen, in the middle of an evening."""

from pathlib import Path

from shots import keep, keep_page, launch, second_screen

from moondice.rules.variants.beast.curse import set_beast
from tests.driving import settle
from tests.ui.sources.helping import soon


def make(folder: Path) -> None:
    for scene in (_temptation, _consequence, _transformation, _prep, _downtime):
        gm = launch(folder)
        scene(gm, second_screen(gm))
        gm.window.close()


def _temptation(gm, screen):
    gm.window.resize(1440, 900)
    gm.action("Tallow", "resolve")
    gm.type("521")
    gm.action("Wren", "prowl")
    gm.desk.photos.read_sample()
    soon(lambda: not gm.desk.photos.busy)
    keep(gm.window, "table")
    keep(screen, "players")


def _consequence(gm, screen):
    gm.action("Brack", "skirmish")
    gm.click("Desperate", gm.roll)
    gm.click("Push", gm.roll)
    keep(screen, "call")
    gm.type("521")
    gm.click("Harm…")
    gm.type("A sabre in the side")
    keep(gm.window, "consequence")
    keep(screen, "decision")


def _transformation(gm, screen):
    gm.desk.do(set_beast, gm.named("Wren").id, filled=3)
    gm.action("Wren", "prowl")
    gm.type("2 1 m6 m3")
    gm.press("Right")
    gm.click("Let it happen")
    keep(screen, "transformation")


def _prep(gm, screen):
    gm.desk.show_page("Notebook", gm.named("The widow's barge").id)
    keep_page(gm, "prep", bottom=620)
    gm.desk.show_page("Handouts", gm.named("The school’s cellars").id)
    settle()
    gm.click("Show the players")
    keep(screen, "map")
    screen.resize(1440, 810)
    gm.desk.screen.set_mode("gm")
    keep(screen, "gm-screen")


def _downtime(gm, screen):
    gm.click("Downtime", gm.table.header)
    gm.click("Indulge vice")
    keep(gm.window, "downtime")
