from pathlib import Path

import pytest

from moondice.rules.core.book import CORE
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.table.switches import preview_switch, switch_variant, switches
from moondice.rules.engine.additions import character_offers, crew_offers
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.rulebook import Rulebook
from moondice.rules.engine.variant import Variant
from moondice.rules.errors import RuleError
from tests.playing import Playing
from tests.werewolves import Moonlit


def variant(id, **more):
    return Variant(id, id.title(), "", "Test", (), **more)


def table_with(*on):
    table = Playing(*on)
    hot = variant("hot", switched_on=move(add_heat, 2), switching_off=move(add_heat, -2))
    variants = [
        variant("armor"),
        variant("sacrifice", needs=("armor",)),
        variant("pain", excludes=("stack",)),
        variant("stack"),
        variant("early", edition=True),
        hot,
    ]
    table.rulebook = Rulebook(CORE, variants)
    return table


@pytest.mark.parametrize(
    ("on", "id", "reason"),
    [
        ((), "sacrifice", "Switch on “Armor” first"),
        (("armor", "sacrifice"), "armor", "Switch off “Sacrifice” first"),
        (("pain",), "stack", "cannot be played with “Pain”"),
        (("stack",), "pain", "cannot be played with “Stack”"),
        ((), "early", "when a campaign is made"),
        (("early",), "early", "when a campaign is made"),
        ((), "nonesuch", "no variant called"),
    ],
)
def test_a_switch_is_refused_with_its_reason(on, id, reason):
    with pytest.raises(RuleError, match=reason):
        table_with(*on).do(switch_variant, id, id not in on)


def test_the_settings_say_what_each_needs_and_excludes():
    terms = {one.variant.id: one.terms for one in switches(table_with())}
    assert (terms["sacrifice"], terms["stack"]) == ("Needs “Armor”.", "Excludes “Pain”.")


def test_a_preview_tells_of_the_conversion_and_changes_nothing():
    table = table_with("from a newer version")
    assert preview_switch(table, "hot", True) == ["Heat 0 → 2"]
    assert table.crew.heat == 0
    table.do(switch_variant, "hot", True)
    assert (table.crew.heat, table.receipt.title) == (2, "Hot: switched on")
    table.do(switch_variant, "hot", False)
    assert (table.crew.heat, table.table.variants) == (0, ("from a newer version",))


def test_the_beast_sleeps_while_it_is_off_and_wakes_as_it_was():
    table = Moonlit("beast")
    who = table.wolf("growing", filled=6, pool=3)
    before = table.campaign
    assert preview_switch(table, "beast", False) == [
        "Wren’s clock and 3 moon dice are put away, and kept"
    ]
    table.do(switch_variant, "beast", False)
    assert not table.prompts("transformation")
    table.do(switch_variant, "beast", True)
    assert table.campaign == before
    table.prowl(who, "1 1 m6 m1 m1")
    table.do(switch_variant, "beast", False)
    assert (table.pool.moon, table.campaign.roll.throw) == (0, None)


def test_the_manuals_example_plays():
    manual = (Path(__file__).parents[3] / "docs/contributing/variants.md").read_text(
        encoding="utf-8"
    )
    example = {"__name__": "second_wind"}
    exec(manual.split("```python")[1].split("```")[0], example)
    table = Playing()
    table.rulebook = Rulebook(CORE, [example["VARIANT"]])
    table.do(switch_variant, "second-wind", True)
    who = table.add(stress=5)
    table.take(character_offers(table, table.character(who)), "Second wind")
    table.answer("second-wind", "Take 3 heat", stress=3)
    assert (table.character(who).stress, table.crew.heat) == (2, 3)
    assert "Second wind…" not in [
        one.label for one in character_offers(table, table.character(who))
    ]


@pytest.mark.parametrize(("dice", "told"), [("", []), ("1 1 m6", [True])])
def test_only_the_gm_is_told_and_only_of_a_throw_that_is_lost(dice, told):
    table = Moonlit("beast")
    table.open("action", who=table.wolf(), trait="prowl")
    if dice:
        table.throw(dice)
    table.do(switch_variant, "beast", False)
    assert [line.secret for line in table.receipt.lines if "thrown again" in line.text] == told


def test_the_catalogue_is_loaded_only_for_an_unusual_variant_and_gives_the_order():
    def adding(word):
        rules = Rules()
        rules.amend(crew_offers)(lambda offers, game: [*offers, word])
        return Variant(word, word, "", "Test", (rules,))

    early, usual, loads = adding("early"), adding("usual"), []

    def catalogue():
        loads.append(1)
        return early, usual

    table = Playing("usual")
    table.rulebook = Rulebook([], [usual], catalogue=catalogue)
    assert (crew_offers(table), loads) == (["usual"], [])
    table.put(table.table.but(variants=("usual", "early")))
    assert (crew_offers(table), loads) == (["early", "usual"], [1])
