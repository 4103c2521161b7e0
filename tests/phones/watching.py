"""Seats that look at every tab and tap at random, and twin games that differ only in secrets."""

import json
import re
from collections import Counter
from contextlib import suppress
from typing import get_args
from zlib import crc32

from moondice.host.seats import DiceTap, Tap
from moondice.phones import rendering
from moondice.rules.core.table.switches import switch_variant, switches
from moondice.rules.engine.controls import Pick
from moondice.rules.engine.game import play
from moondice.rules.engine.moves import Move, move
from moondice.rules.errors import RuleError
from moondice.rules.views.seat.pieces import Button, Figure, SeatField, Tab
from moondice.rules.views.seat.rolls import SeatRoll
from tests.host.hosting import HostedTable

TABS = get_args(Tab)
ID = re.compile(r"\b(?:character|clock|cohort|faction|handout|npc|page|prompt|recipe|roll)-\d+")
_SERIAL = re.compile(r'(?<="serial": )\d+')


class WatchedTable(HostedTable):
    """The sample, with a quarter of the variants, and a record of what its seats are sent."""

    def __init__(self, folder, seed):
        folder.mkdir()
        super().__init__(folder)
        self.file, self.seats = self.host.authority.campaign, self.host.seats
        self.file._file.db.execute("PRAGMA synchronous = OFF")  # durability has tests of its own
        for variant in [one.variant for one in switches(self.game)][seed % 4 :: 4]:
            self.attempt(move(switch_variant, variant.id, True))
        self.updates = Counter()
        self._pages = {}

    def close(self):
        self.host.close()

    def attempt(self, chosen):
        with suppress(RuleError):
            self.file.do(chosen)

    def page(self, seat, tab):
        """A whole tab and its pictures. A new revision counts as an update, whatever it holds."""
        look = self.seats.look(seat, tab)
        revision, html = self._pages.get((seat, tab), (None, ""))
        if revision != look.revision:
            html = rendering.seat_page(look).replace(str(look.revision), "REVISION")
            pieces = (one for card in look.view.cards for one in card.pieces)
            for figure in (one for one in pieces if isinstance(one, Figure)):
                html += f"\n{crc32(self.seats.picture(seat, figure.picture))}"
            self._pages[seat, tab] = look.revision, html
            self.updates[seat, tab] += 1
        return html

    def pages(self, seat):
        return "\n".join(self.page(seat, tab) for tab in TABS)

    def send(self, seat, tap):
        """A tap from `any_tap`, on the page as it stands. Gives the refusal."""
        tab, key, more = tap
        seen = self.seats.look(seat, tab).revision
        try:
            if "what" in more:
                self.seats.dice(seat, DiceTap(key, seen, **more))
            else:
                self.seats.tap(seat, Tap(tab, key, seen, **more))
        except RuleError as error:
            return str(error)
        return ""

    def any_tap(self, seat, chooser):
        """Mostly on Now, and mostly on a roll that waits for dice."""
        tab, rng = chooser.pick(["now"] * 4 + ["sheet", "sheet", "gear"]), chooser.rng
        targets = self.seats._current(seat, tab).page.targets
        rolls = [key for key, one in targets.items() if _takes_dice(one.piece)]
        if rolls and rng.random() < 0.8:
            roll = targets[rolls[0]].piece
            moon = sum(die.moon for die in roll.dice) < roll.pool.moon
            return tab, rolls[0], {"what": "add", "value": rng.randint(1, 6), "moon": moon}
        key = chooser.pick(
            k for k, one in targets.items() if isinstance(one.piece, Button | SeatField)
        )
        if key is None or isinstance(targets[key].piece, Button):
            return tab, key or "", {}
        control = targets[key].piece.control
        if isinstance(control, Pick):
            return tab, key, {"value": rng.randrange(max(1, len(control.options)))}
        return tab, key, {"value": chooser.value_for(control)}


def _takes_dice(piece):
    return isinstance(piece, SeatRoll) and piece.own and piece.stage == "throw"


class Twins:
    """Two tables that play the same game, of which only the second has secrets.

    Each secret uses up an id, so the same clock, prompt or roll comes to have two.
    """

    def __init__(self, folder, seed):
        self.both = WatchedTable(folder / "a", seed), WatchedTable(folder / "b", seed)
        self.plain, self.secretive = self.both
        self._ids = {}

    def close(self):
        for table in self.both:
            table.close()

    def each(self, act):
        """Do the same at both, and learn which ids stand for the same things."""
        before = [dict(table.game.campaign.ids.highest) for table in self.both]
        outcomes = [act(table) for table in self.both]
        for kind, highest in self.plain.game.campaign.ids.highest.items():
            start, twins_start = (one.get(kind, 0) for one in before)
            for number in range(start + 1, highest + 1):
                self._ids[f"{kind}-{number}"] = f"{kind}-{number - start + twins_start}"
        return outcomes

    def do(self, chosen):
        """The GM's move, as it is made at the plain table, if it means the same at the other.

        There, a private roll may have taken the last result and its offers off the GM's panel. Or
        it may be waiting, so that a click on the same action only turns back to it.
        """
        twin = self._translated(chosen) if isinstance(chosen, Move) else chosen
        try:
            in_hand = play(self.secretive.game, twin).campaign.roll
        except RuleError:
            return
        if in_hand and in_hand.is_secret:
            return
        self.each(lambda table: table.attempt(chosen if table is self.plain else twin))

    def _translated(self, chosen):
        text = ID.sub(lambda id: self._ids.get(id[0], id[0]), json.dumps(chosen.to_data()))
        text = _SERIAL.sub(lambda n: self._ids.get(f"roll-{n[0]}", n[0]).split("-")[-1], text)
        return Move.from_data(json.loads(text))
