"""A GM who keeps secrets at random, each under a code word that a test can look for."""

import re
from itertools import count

from moondice.rules.core.clocks.kinds import pair_clocks
from moondice.rules.core.clocks.progress import add_clock, fill_clock, live_clocks
from moondice.rules.core.crew.factions import set_status
from moondice.rules.core.crew.npcs import set_hidden, set_tie
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.notebook import prepare_clock, write_page
from moondice.rules.core.table.notes import note_entry, write_note
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.rolling import open_roll
from moondice.rules.variants.beast.state import BEAST, FEAR
from tests.random_play import Chooser

WREN = "character-1"  # the sample's werewolf
CODE_WORD = re.compile(r"Qz\d+x")
SIGN_OF_A_BEAST = re.compile(r'(?i)werewolf|beast|amok|moon di|\bm[1-6]\b|"moon":true|:"moon"')


class Schemer(Chooser):
    """A GM who gives each clock and note a code word, and hides clocks at any time."""

    def __init__(self, seed):
        super().__init__(seed)
        self._numbers = count()

    def word(self):
        return f"Qz{next(self._numbers)}x"

    def name(self):
        return self.pick(["{}", "The {} plot"]).format(self.word())

    def note(self, game):
        places = [
            (one.id, field)
            for one in game.campaign.entities()
            for field in ("notes", "secrets")
            if hasattr(one, field)
        ]
        id, field = self.pick(places)
        return self.pick(
            [move(edit, id, **{field: self.word()})] * 3
            + [move(write_note, "Qz0x"), move(note_entry, self.rng.randint(1, 30), self.word())]
        )

    def hide_one(self, game):
        coded = (one for one in game.campaign.clocks.values() if CODE_WORD.search(one.name))
        clock = self.pick(one for one in coded if not one.is_secret)
        return clock and move(edit, clock.id, visibility="hidden")

    def intrigue(self, game):
        """A move about a coded faction or person, or on a page."""
        pick, campaign = self.pick, game.campaign
        faction, npc = (
            pick(id for id, one in some.items() if CODE_WORD.search(one.name))
            for some in (campaign.factions, campaign.npcs)
        )
        id, page = pick([faction, npc]), pick(campaign.pages)
        return pick(
            [
                move(set_hidden, id, not campaign.get(id).hidden),
                move(set_hidden, id, True),
                move(edit, id, name=self.name()),
                move(_mention, id),
                move(set_status, faction, pick([-3, 3])),
                move(set_tie, pick([WREN, "crew"]), npc, "friend"),
                move(write_page, page, self.word()),
                move(prepare_clock, page, self.word()),
            ]
        )

    def scheme(self, game):
        pick, who = self.pick, self.pick(game.campaign.characters)
        owner = pick([None, None, who, "crew", *game.campaign.factions])
        seen = pick(["shown", "shown", "hidden"])
        moves = [
            move(add_clock, self.name(), 2, visibility=seen, owner=owner),
            move(open_roll, "action", who=WREN, trait="prowl"),
            move(open_roll, "project", who=who, clock="", name=self.name(), private=True),
            self.note(game),
        ]
        if len(clocks := live_clocks(game)) > 1:
            one, other = self.rng.sample(clocks[-5:], 2)
            moves += [
                move(edit, one.id, visibility="hidden"),
                move(edit, one.id, name=self.name()),
                move(threaten, who, "complication", 2, clock=one.id),
                move(_race, one.id, other.id),
                # As a careless rule would, with nothing to say which clock it means.
                move(_mention, one.id),
            ]
        return pick(moves)


@move_kind
def _race(draft, winner: str, loser: str):
    pair_clocks(draft, winner, "racing", loser)
    fill_clock(draft, winner, 99)


@move_kind
def _mention(draft, id: str):
    draft.name(f"Word of {draft.name_of(id)} gets about")


def gives_a_beast_away(game):
    """What the GM reveals on purpose is no leak."""
    beasts = filter(None, map(BEAST.get, game.campaign.characters.values()))
    fears = filter(FEAR.get, game.campaign.clocks.values())
    return any(not one.secret for one in beasts) or any(one.visibility != "hidden" for one in fears)


def note_names(game, names, hidden):
    campaign = game.campaign
    for id, one in (campaign.clocks | campaign.factions | campaign.npcs).items():
        names.setdefault(id, set()).update(CODE_WORD.findall(one.name))
        hidden[id] = one.visibility == "hidden" if id in campaign.clocks else one.hidden


def is_open(game, wolves):
    return wolves == [WREN] and not BEAST.of(game.character(WREN)).cured
