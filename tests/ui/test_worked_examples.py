"""The examples in docs/contributing/architecture.md work as they are written."""

from pathlib import Path
from queue import Queue

import pytest

from moondice.rules.core.book import CORE
from moondice.rules.core.clocks.progress import add_clock, fill_clock
from moondice.rules.engine.additions import crew_offers
from moondice.rules.engine.rulebook import Rulebook
from moondice.rules.errors import RuleError
from tests.playing import Playing

PAGE = (Path(__file__).parents[2] / "docs/contributing/architecture.md").read_text(encoding="utf-8")


def example(heading):
    names = {"__name__": "example"}
    exec(PAGE.split(f"### {heading}")[1].split("```python")[1].split("```")[0], names)
    return names


def test_the_rule():
    table = Playing()
    table.rulebook = Rulebook([*CORE, example("A rule")["RULES"]])
    table.put(table.crew.but(coin=1, heat=3))
    table.take(crew_offers(table), "Bribe")
    assert (table.crew.coin, table.crew.heat) == (0, 2)
    with pytest.raises(RuleError, match="only 0 coin"):
        table.take(crew_offers(table), "Bribe")


def test_the_view_and_the_dice_source(gm, qtbot):
    example("A view")["install"](gm.desk)
    gm.window.show_page("Close")
    for name, visibility in (("The tide", "shown"), ("The spy", "hidden")):
        gm.desk.do(add_clock, name, 4, visibility=visibility)
        gm.desk.do(fill_clock, gm.named(name).id, 3)
    shown = gm.words(gm.window.pages["Close"])
    assert "The tide" in shown
    assert "The spy" not in shown

    throws = Queue()
    runner = example("A dice source")["connect"](gm.desk.host, throws)
    gm.page("Table")
    gm.action("Brack", "skirmish")
    throws.put("6 4")
    qtbot.waitUntil(lambda: gm.game.campaign.roll is None)
    runner.close()
    assert gm.game.campaign.last.result.headline == "Success"
