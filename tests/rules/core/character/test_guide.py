"""Making a character from a seat (CORE-NEW-1)."""

import pytest

from moondice.rules.content import content
from moondice.rules.core.character.guide import begin_character
from moondice.rules.core.crew.npcs import add_npc
from moondice.rules.engine.prompts import waiting
from moondice.rules.errors import RuleError
from moondice.rules.views.seat.awaited import awaited
from moondice.rules.views.table import players_view
from tests.calling import Seated

WREN, BRACK = "character-1", "character-2"
DOTS = {"hunt": 2, "attune": 1, "sway": 1}


def begun(*variants, names=("Wren",)):
    game = Seated(*variants)
    for name in names:
        game.do(begin_character, name)
    return game


def go_to(game, who, stage):
    while stage not in game.cards(who)[0].title:
        buttons = game.buttons(who)
        game.tap(who, "Next" if "Next" in buttons else next(iter(buttons)))


def test_it_gives_the_character_that_the_windows_guide_gives():
    game, window = begun("friendly-aliases"), Seated("friendly-aliases")
    game.tap(WREN, "Lurk")
    game.fill(WREN, "Heritage", "Iruvia")
    game.fill(WREN, "Or a background in your own words", "Sweep")
    game.tap(WREN, "Next")
    for action, dots in DOTS.items():
        game.fill(WREN, action.title(), dots)
    game.tap(WREN, "Next")
    assert game.buttons(WREN)["Shadow"].costs
    game.tap(WREN, "Shadow")
    for stage in (
        {"Friend": "Telda", "Rival": "Roslyn"},
        {"Vice": "Luxury", "Purveyor": "Singer"},
        {"Name": "Wren Ashby", "Look": "Thin", "Player": "Sam"},
    ):
        for label, words in stage.items():
            game.fill(WREN, label, words)
        game.tap(WREN, "Next")
    game.fill(WREN, "The alias", "Moth")
    game.tap(WREN, "Finish")

    shadow = next(one for one in content(window).playbook_abilities("Lurk") if one.name == "Shadow")
    window.make(
        "Lurk",
        "Wren Ashby",
        heritage="Iruvia",
        background="Sweep",
        dots=DOTS,
        ability=shadow,
        friend="Telda",
        rival="Roslyn",
        vice="Luxury",
        purveyor="Singer",
        look="Thin",
        player="Sam",
        answers={"alias": "Moth"},
    )
    assert game.character(WREN).alias == "Moth"
    assert game.campaign.but(ids=window.campaign.ids) == window.campaign


def test_dots_keep_to_the_rules_and_start_afresh_with_another_playbook():
    game = begun()
    game.tap(WREN, "Lurk")
    game.tap(WREN, "Next")
    assert game.cards(WREN)[0].text.endswith("4 dots to place.")
    with pytest.raises(RuleError):
        game.fill(WREN, "Prowl", 3)
    game.fill(WREN, "Hunt", 2)
    game.fill(WREN, "Wreck", 2)
    with pytest.raises(RuleError):
        game.fill(WREN, "Sway", 1)
    game.tap(WREN, "Back")
    game.tap(WREN, "Back")
    game.tap(WREN, "Blank")
    game.tap(WREN, "Next")
    assert game.cards(WREN)[0].text.endswith("7 dots to place.")


def test_several_are_made_at_once_off_the_players_screen_and_the_gm_can_finish_one():
    game = begun(names=("Wren", "Brack"))
    game.tap(BRACK, "Cutter")
    game.tap(WREN, "Hound")
    assert awaited(game) == {WREN: "Roots, 2 of 7", BRACK: "Roots, 2 of 7"}
    view = players_view(game)
    assert (view.decision, view.waiting) == (None, ())

    game.give("Deadly")
    assert len(game.cards(WREN)) == 1
    game.answer("new character", "Next", **{"written heritage": "The docks"})
    go_to(game, WREN, "Name")
    game.answer("new character", "Finish")
    wren = game.character(WREN)
    assert (wren.playbook, wren.heritage, len(game.campaign.cohorts)) == ("Hound", "The docks", 1)
    assert [one.kind for one in waiting(game) if one.who == WREN] == ["crew dot"]
    assert "Roots" in game.cards(BRACK)[0].title


def test_naming_a_hidden_person_as_a_friend_does_not_give_them_away():
    def shown(hidden_name):
        game = begun()
        game.do(add_npc, hidden_name, hidden=True)
        go_to(game, WREN, "Ties")
        game.fill(WREN, "Friend", "Lyssa")
        typed = game.cards(WREN)
        go_to(game, WREN, "Name")
        game.tap(WREN, "Finish")
        (tie,) = game.character(WREN).ties
        return typed, game.campaign.npcs[tie.npc], game.campaign.npcs["npc-1"].hidden

    assert shown("Lyssa") == shown("Bazso")
