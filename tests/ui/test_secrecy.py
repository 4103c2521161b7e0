"""Seeded random play through a real file, read back through every output that players get."""

import io
from contextlib import closing, contextmanager, suppress

import pytest
from pydantic_core import to_json
from pypdf import PdfReader

from moondice.campaign.create import create_campaign
from moondice.campaign.exchange.characters import character_json
from moondice.campaign.exchange.recap import recap
from moondice.campaign.open_campaign import OpenCampaign
from moondice.rules.core.clocks.progress import add_clock, fill_clock
from moondice.rules.core.crew.factions import add_faction
from moondice.rules.core.crew.npcs import add_npc
from moondice.rules.core.table import handouts
from moondice.rules.core.table.edits import delete
from moondice.rules.core.table.last_time import last_time
from moondice.rules.core.table.switches import switch_variant, switches
from moondice.rules.engine.game import Draft, Game, play
from moondice.rules.engine.moves import move
from moondice.rules.errors import RuleError
from moondice.rules.variants.beast.curse import set_secret
from moondice.rules.variants.beast.state import BEAST
from moondice.rules.views import sheet
from moondice.rules.views.audience import Viewer
from moondice.rules.views.poster import make_poster
from moondice.rules.views.table import players_view
from moondice.ui.printing.documents import sheets_pdf
from moondice.ui.second_screen.png import players_png
from tests.random_play import Chooser
from tests.scheming import (
    CODE_WORD,
    SIGN_OF_A_BEAST,
    WREN,
    Schemer,
    gives_a_beast_away,
    is_open,
    note_names,
)

pytestmark = pytest.mark.usefixtures("qapp")

TURNS = 100


def screen(game):
    viewer = Viewer(game)
    return to_json([players_view(game), make_poster(viewer, "checklist"), last_time(game)]).decode()


def sheets(game):
    viewer, everyone = Viewer(game), game.campaign.characters
    seen = [sheet.character_sheet(viewer, who) for who in everyone]
    posters = [make_poster(viewer, name) for name in (*everyone, "crew", "claims", "factions")]
    return to_json([seen, posters, sheet.crew_sheet(viewer), sheet.faction_sheets(viewer)]).decode()


def exports(file):
    with closing(file.snapshot()) as copy:
        files = [character_json(copy, who).decode() for who in file.game.campaign.characters]
        return "\n".join([recap(copy), *files, sheets(file.game)])


def printed(file):
    pages = PdfReader(io.BytesIO(sheets_pdf(file.game, file.picture, "a4"))).pages
    return "".join(page.extract_text() for page in pages)


@contextmanager
def sample(path, seed):
    create_campaign(path, sample=True, edition="published" if seed % 3 else "quick-start")
    with closing(OpenCampaign.open(path)) as file:
        file._file.db.execute("PRAGMA synchronous = OFF")  # durability has tests of its own
        for variant in [one.variant for one in switches(file.game)][seed % 4 :: 4]:
            with suppress(RuleError):
                file.do(switch_variant, variant.id, True)
        yield file


def leaks_in_random_play(path, seed, stop_at_first=False):
    """Gives what leaked, and how many code words were out in the open before they were hidden."""
    gm, leaks = Schemer(seed), set()
    hidden, once_seen = {}, set()
    with sample(path, seed) as file:
        for _ in range(4):
            file.do(add_clock, gm.name())
        for add in (add_faction, add_npc):
            file.do(add, gm.name())
        names = {}
        note_names(file.game, names, hidden)
        for turn in range(1, TURNS + 1):
            beast_is_secret = turn >= TURNS // 3
            chosen = gm.scheme(file.game) if gm.rng.random() < 0.35 else gm.any_move(file.game)
            if turn % 25 == 0:
                chosen = gm.hide_one(file.game) or chosen
            if turn == TURNS // 3:
                chosen = move(set_secret, WREN, True)
            with suppress(RuleError):
                after = Game(play(file.game, chosen).campaign, file.game.rulebook)
                wolves = [id for id, one in after.campaign.characters.items() if BEAST.get(one)]
                if gives_a_beast_away(after) if beast_is_secret else not is_open(after, wolves):
                    continue
                file.do(chosen)
            note_names(file.game, names, hidden)
            if turn % 4 == 0:
                file.do(gm.intrigue(file.game))
                note_names(file.game, names, hidden)
            told = screen(file.game)
            told += exports(file) if turn % 20 == 0 else ""
            told += printed(file) if turn == TURNS else ""
            public = {word for id in names if not hidden.get(id) for word in names[id]}
            once_seen |= public
            leaks |= set(CODE_WORD.findall(told)) - public
            if beast_is_secret:
                # The variant's own name tells of nobody.
                leaks |= set(SIGN_OF_A_BEAST.findall(told.replace("Moon dice and the Beast", "")))
            if leaks and stop_at_first:
                break
    return leaks, len(once_seen - public)


def pins_that_leak(path):
    """A GM who shows, hides and renames at random. Every name and letter is a code word."""
    gm, leaks, once_shown = Schemer(4), set(), set()
    with sample(path, 4) as file:
        key = file.game.campaign.handouts["handout-1"].picture
        for turn in range(1, 81):
            one = gm.pick(file.game.campaign.handouts.values())
            place = gm.rng.randrange(len(file.game.campaign.handouts["handout-1"].pins))
            moves = [
                move(handouts.add_picture, gm.word(), key),
                move(handouts.add_letter, gm.word(), gm.word()),
                move(handouts.rename_handout, one.id, gm.word()),
                move(handouts.show_handout, one.id),
                move(handouts.add_pin, "handout-1", gm.word(), 0.5, 0.5),
                move(handouts.rename_pin, "handout-1", place, gm.word()),
                move(handouts.show_pin, "handout-1", place, gm.rng.random() < 0.5),
                move(handouts.show_handout, "handout-1"),
            ]
            with suppress(RuleError):
                file.do(gm.pick(moves))
            up = [one for one in file.game.campaign.handouts.values() if one.shown]
            public = {pin.name for one in up for pin in one.pins if pin.shown}
            public |= {one.text for one in up}
            told = screen(file.game) + (exports(file) if turn % 40 == 0 else "")
            seen = set(CODE_WORD.findall(told))
            leaks, once_shown = leaks | (seen - public), once_shown | seen
    return leaks, once_shown


def test_no_hidden_pin_unshown_letter_or_handouts_name_reaches_players(tmp_path, monkeypatch):
    leaks, once_shown = pins_that_leak(tmp_path / "a.moondice")
    assert not leaks and len(once_shown) > 2
    monkeypatch.setattr(Viewer, "pins", lambda self, picture: picture.pins)
    assert pins_that_leak(tmp_path / "b.moondice")[0]


@pytest.mark.parametrize("seed", [0, 1])
def test_no_secret_reaches_any_output_for_players(tmp_path, seed):
    leaks, hidden_after_use = leaks_in_random_play(tmp_path / "a.moondice", seed)
    assert leaks == set()
    assert hidden_after_use


@pytest.mark.parametrize(
    ("owner", "method", "broken"),
    [
        (Draft, "tie", lambda self, line: line),
        (Viewer, "sheet", lambda self, entity: entity),
    ],
)
def test_that_search_finds_a_leak_if_there_is_one(tmp_path, monkeypatch, owner, method, broken):
    monkeypatch.setattr(owner, method, broken)
    assert leaks_in_random_play(tmp_path / "a.moondice", 0, stop_at_first=True)[0]


@pytest.mark.parametrize("seed", [2])
def test_games_that_differ_only_in_hidden_clocks_and_notes_look_the_same(tmp_path, seed):
    """Even where a hidden clock is named after something that players do see."""
    chooser, gm = Chooser(seed), Schemer(seed)
    with sample(tmp_path / "a.moondice", seed) as plain, sample(tmp_path / "b.moondice", seed) as b:
        for file in (plain, b):
            known = set(file.game.campaign.clocks)
            file.do(add_faction, "The Hive")
            for name in ("stress", "Wren", "1", "The Hive", "A traitor"):
                file.do(add_clock, name, 8, visibility="hidden")
        # Made and deleted, so that both games go on with the same ids.
        secrets = sorted(set(b.game.campaign.clocks) - known)
        for id in secrets:
            plain.do(delete, id)
        for turn in range(1, TURNS + 1):
            chosen = chooser.any_move(plain.game)
            for file in (plain, b):
                with suppress(RuleError):
                    file.do(chosen)
            if turn % 5 == 0:
                b.do(gm.note(b.game))
                b.do(fill_clock, gm.pick(secrets), gm.rng.randint(0, 8))
            assert screen(b.game) == screen(plain.game)
            assert turn % 20 or exports(b) == exports(plain)
        assert printed(b) == printed(plain)
        players_png(b.game)  # Qt smooths large letters a shade differently the first time.
        assert players_png(b.game) == players_png(plain.game)
