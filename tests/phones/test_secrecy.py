"""Seeded random play, by the GM and from phones, read back through every byte sent to a seat."""

import re
from contextlib import closing
from difflib import unified_diff

import pytest

from moondice.rules.core.character.player_notes import write_player_notes
from moondice.rules.core.clocks.progress import add_clock, fill_clock
from moondice.rules.core.crew.factions import add_faction, set_status
from moondice.rules.core.crew.npcs import add_npc, set_hidden, set_tie
from moondice.rules.core.table import handouts
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.notebook import write_page
from moondice.rules.dice import throw_pool
from moondice.rules.engine.game import Game, play
from moondice.rules.engine.moves import move
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.rolling import close_roll, open_roll, throw_dice
from moondice.rules.engine.waiting import take_in_hand
from moondice.rules.errors import RuleError
from moondice.rules.variants.beast.curse import make_werewolf, set_beast, set_secret
from moondice.rules.variants.beast.state import BEAST
from moondice.rules.views.audience import Viewer
from tests.phones.watching import ID, TABS, Twins, WatchedTable
from tests.scheming import (
    CODE_WORD,
    SIGN_OF_A_BEAST,
    WREN,
    Schemer,
    gives_a_beast_away,
    is_open,
    note_names,
)

BRACK, TALLOW, MAP = "character-2", "character-3", "handout-1"
VARIANTS_NAME = "Moon dice and the Beast"  # it tells of nobody


class Secrets:
    """Keeps count of which code words each seat may read just now."""

    def __init__(self, gm):
        self.gm, self._names, self._hidden, self._letters = gm, {}, {}, set()

    def public(self, game):
        note_names(game, self._names, self._hidden)
        words = {word for id in self._names if not self._hidden[id] for word in self._names[id]}
        for one in game.campaign.handouts.values():
            self._letters |= {one.text} if one.shown else set()
            words |= {pin.name for pin in one.pins if pin.shown and (one.shown or one.last_shown)}
        return words | self._letters

    def leaks(self, game, seat, sent):
        own = set(CODE_WORD.findall(game.character(seat).player_notes))
        return {*CODE_WORD.findall(sent), *ID.findall(sent)} - self.public(game) - own

    def any_new(self, game):
        """A move with a secret of a kind that only phones could give away."""
        gm, word = self.gm, self.gm.word()
        handout, picture = gm.pick(game.campaign.handouts), game.campaign.handouts.get(MAP)
        return gm.pick(
            [
                *[move(write_player_notes, gm.pick(game.campaign.characters), word)] * 2,
                move(edit, gm.pick([WREN, BRACK]), notes=word),
                move(open_roll, "fortune", dice=1, question=word, private=True),
                move(handouts.add_letter, word, gm.word()),
                move(handouts.show_handout, handout or MAP),
                move(handouts.write_letter, handout or MAP, word),
                move(handouts.add_pin, MAP, word, 0.5, 0.5),
                move(handouts.show_pin, MAP, len(picture.pins) - 1 if picture else 0, True),
            ]
        )


def _spoils_the_test(game, beast_is_secret):
    """What the GM reveals on purpose is no leak, and both seats must stay."""
    if not {WREN, BRACK} <= game.campaign.characters.keys():
        return True
    if any(one.kind == "fortune" and _made_public(one) for one in game.campaign.pending()):
        return True
    wolves = [id for id, one in game.campaign.characters.items() if BEAST.get(one)]
    return gives_a_beast_away(game) if beast_is_secret else not is_open(game, wolves)


def _made_public(roll):
    return not roll.is_secret and CODE_WORD.fullmatch(str(roll.settings.get("question")))


def leaks_in_random_play(folder, seed, turns):
    """Gives the first leaks, and the code words that Brack read before they were hidden."""
    secrets, once_read = Secrets(gm := Schemer(seed)), set()
    with closing(WatchedTable(folder, seed)) as table:
        for add in (*[add_clock] * 3, add_faction, add_npc):
            table.do(add, gm.name())
        for who in (WREN, BRACK):
            table.do(write_player_notes, who, gm.word())
        for turn in range(turns):
            beast_is_secret, game, answers = turn >= turns // 3, table.game, {WREN: "", BRACK: ""}
            way = gm.rng.choices(["tap", "play", "scheme", "intrigue", "new"], [6, 6, 3, 2, 3])[0]
            if turn == turns // 3:
                table.do(set_secret, WREN, True)
            elif turn % 10 == 9 and (hiding := gm.hide_one(game)):
                table.attempt(hiding)
            elif way == "tap":
                seat = gm.pick(answers)
                answers[seat] = table.send(seat, table.any_tap(seat, gm))
                while _spoils_the_test(table.game, beast_is_secret):
                    table.file.undo()
            else:
                ways = {"play": gm.any_move, "scheme": gm.scheme, "intrigue": gm.intrigue}
                try:
                    chosen = ways.get(way, secrets.any_new)(game)
                    after = Game(play(game, chosen).campaign, game.rulebook)
                except RuleError:
                    continue
                if not _spoils_the_test(after, beast_is_secret):
                    table.attempt(chosen)
            for seat, answer in answers.items():
                sent = table.pages(seat) + answer
                leaks = secrets.leaks(table.game, seat, sent)
                if seat == BRACK:
                    once_read |= set(CODE_WORD.findall(sent))
                    if beast_is_secret:
                        leaks |= set(SIGN_OF_A_BEAST.findall(sent.replace(VARIANTS_NAME, "")))
                if leaks:
                    return {_around(sent, one) for one in leaks}, set()
        return set(), once_read - set(CODE_WORD.findall(table.pages(BRACK)))


def _around(text, word):
    at = re.search(re.escape(word), text.replace(VARIANTS_NAME, "-" * len(VARIANTS_NAME))).start()
    return text[max(0, at - 200) : at + 80]


def test_no_secret_reaches_a_seats_pages_or_answers(tmp_path):
    leaks, hidden_after_use = leaks_in_random_play(tmp_path / "a", 0, 45)
    assert leaks == set() and hidden_after_use


def _plot(twins, gm, secrets):
    """The moves of one secret doing, at the second table alone."""
    table, word = twins.secretive, gm.word()
    match gm.pick(secrets):
        case "clock":
            owner = gm.pick([None, BRACK, "crew", *table.game.campaign.factions])
            yield move(add_clock, f"The {word} plot", 8, visibility="hidden", owner=owner)
            yield move(fill_clock, list(table.game.campaign.clocks)[-1], gm.rng.randint(1, 7))
            yield move(fill_clock, table.named("A slow fuse").id, gm.rng.randint(0, 3))
        case "handout":
            yield move(handouts.add_letter, word, word)
            yield move(handouts.add_pin, MAP, word, 0.5, 0.5)
        case "person":
            yield lambda draft: _bring_in_hidden_people(draft, word)
        case "note":
            yield gm.note(table.game)
            yield move(write_player_notes, TALLOW, word)
            yield move(write_page, gm.pick(table.game.campaign.pages) or "", word)
        case "roll":
            held = table.game.campaign.roll
            yield gm.pick(
                [
                    move(open_roll, "fortune", dice=2, question=word, private=True),
                    move(open_roll, "action", who=BRACK, trait="survey", private=True),
                ]
            )
            pool = roll_pool(table.game, table.game.campaign.roll)
            yield move(throw_dice, throw_pool(pool, gm.rng))
            # The GM's next throw must go to the same roll at both tables.
            yield move(take_in_hand, held.serial) if held else move(close_roll)
        case "beast":
            yield move(make_werewolf, TALLOW, secret=True)
            yield move(set_beast, TALLOW, gm.rng.randint(0, 2), gm.rng.randint(1, 3))


def _bring_in_hidden_people(draft, word):
    draft.name("New people", secret=True)
    add_faction(draft, f"The {word} League")
    add_npc(draft, f"Old {word}")
    faction, npc = list(draft.campaign.factions)[-1], list(draft.campaign.npcs)[-1]
    for id in (faction, npc):
        set_hidden(draft, id, True)
    set_status(draft, faction, 1)
    set_tie(draft, BRACK, npc, "rival")


def _is_shared(game, chosen):
    """Whether both tables can play it: it makes no secret, and no roll for Tallow's Beast."""
    try:
        result = play(game, chosen)
    except RuleError:
        return False
    campaign = result.campaign
    pending = (one for one in campaign.pending() if one not in game.campaign.pending())
    if any(one.who == TALLOW or one.is_secret for one in pending):
        return False
    seats_stay = {WREN, BRACK, TALLOW} <= campaign.characters.keys()
    return seats_stay and campaign.table.variants == game.table.variants


def difference_between_twins(folder, seed, turns, secrets):
    """The first thing that tells Brack's phone which table it is at, or nothing."""
    gm, plotter = Schemer(seed), Schemer(-seed - 1)
    with closing(Twins(folder, seed)) as twins:
        plain, secretive = twins.both
        twins.do(move(add_clock, "A slow fuse", 48, visibility="name only", owner="faction-1"))
        twins.do(move(handouts.show_handout, MAP))

        def difference(after):
            pages = [table.pages(BRACK).replace("><", ">\n<").splitlines() for table in twins.both]
            lines = list(unified_diff(*pages, n=2)) if pages[0] != pages[1] else []
            if plain.updates != secretive.updates:
                lines.append(f"Updates: {plain.updates} and {secretive.updates}")
            return "\n".join([f"After {after}:", *lines]) if lines else ""

        for turn in range(turns):
            if turn % 3 == 0:
                for chosen in _plot(twins, plotter, [secrets[turn // 3 % len(secrets)]]):
                    secretive.attempt(chosen)
                    if found := difference(chosen):
                        return found
            if gm.rng.random() < 0.5:
                seat = gm.pick([BRACK, BRACK, WREN])
                chosen = plain.any_tap(seat, gm)
                answers = twins.each(lambda table: table.send(seat, chosen))  # noqa: B023
                if answers[0] != answers[1]:
                    return f"The answers to {chosen}: {answers}"
            elif _is_shared(plain.game, chosen := gm.any_move(plain.game)):
                twins.do(chosen)
            if found := difference(chosen):
                return found
        assert min(plain.updates[BRACK, tab] for tab in TABS) > 1, "too little happened"
    return ""


SECRETS = ("clock", "person", "note", "roll", "beast", "handout")


def test_games_that_differ_only_in_secrets_send_a_seat_the_same_bytes_as_often(tmp_path):
    assert difference_between_twins(tmp_path, 0, 36, SECRETS) == ""


@pytest.mark.parametrize(
    ("method", "broken", "secret"),
    [
        ("hides", lambda self, id: False, "clock"),
        ("sees_roll", lambda self, roll: True, "roll"),
        ("among", lambda self, things: list(things), "beast"),
    ],
)
def test_the_twins_differ_if_there_is_a_leak(tmp_path, monkeypatch, method, broken, secret):
    monkeypatch.setattr(Viewer, method, broken)
    assert difference_between_twins(tmp_path, 0, 36, [secret])


def test_the_search_finds_a_leak_if_there_is_one(tmp_path, monkeypatch):
    monkeypatch.setattr("moondice.rules.views.seat.sheet.Verbatim", lambda notes: "Qz5x Qz6x")
    assert leaks_in_random_play(tmp_path / "a", 0, 45)[0]
