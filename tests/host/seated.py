"""A player who knows only the JSON that the host has sent."""

import json

from pydantic import TypeAdapter

from moondice.host.seat_revisions import Look
from moondice.host.seats import DiceTap, Tap
from moondice.rules.errors import RuleError

LOOK, TAP, DICE_TAP = TypeAdapter(Look), TypeAdapter(Tap), TypeAdapter(DiceTap)


def pieces(part):
    """Every button and field in a view, however deep."""
    if isinstance(part, dict) and "move" in part:
        yield part
    elif isinstance(part, dict | list):
        for one in part.values() if isinstance(part, dict) else part:
            yield from pieces(one)


def label_of(piece):
    return piece.get("label") or piece["control"]["label"]


class Player:
    """Each deed gives the host's refusal, or "" if it was taken."""

    def __init__(self, table, name):
        self.table, self.seats = table, table.host.seats
        self.seat = next(one.id for one in table.game.at_table if one.name.startswith(name))
        self.look()

    def look(self, tab="now"):
        look = json.loads(LOOK.dump_json(self.seats.look(self.seat, tab)))
        self.tab, self.seen, self.view = tab, look["revision"], look["view"]
        return self.view

    @property
    def sheet(self):
        return self.table.game.character(self.seat)

    @property
    def roll(self):
        """Their own open roll, or else their own result, as it is now."""
        return next(one for one in self.look()["rolls"] if one["own"])

    def labels(self, tab="now"):
        return [label_of(one) for one in pieces(self.look(tab))]

    def find(self, label, tab="now"):
        return next(one for one in pieces(self.look(tab)) if label_of(one).startswith(label))

    def tap(self, label, value=None, tab="now"):
        return self.send(self.find(label, tab), value)

    def send(self, piece, value=None):
        """On the page as it was last looked at."""
        sent = {"tab": self.tab, "key": piece["key"], "seen": self.seen, "value": value}
        return _refusal(self.seats.tap, self.seat, TAP.validate_json(json.dumps(sent)))

    def pick(self, label, option):
        options = list(self.find(label)["control"]["options"].values())
        return self.tap(label, options.index(option))

    def open(self, action):
        return self.tap(action, tab="sheet")

    def dice(self, what, roll=None, **details):
        key = (roll or self.roll)["key"]
        sent = json.dumps({"key": key, "seen": self.seen, "what": what, **details})
        return _refusal(self.seats.dice, self.seat, DICE_TAP.validate_json(sent))

    def throw(self, *ordinary, moon=()):
        faces = [*((one, False) for one in ordinary), *((one, True) for one in moon)]
        return "".join(self.dice("add", value=value, moon=white) for value, white in faces)

    def send_photo(self, data):
        """The list gets the answer when it comes."""
        answers = []
        self.seats.photo(self.seat, self.roll["key"], data, answers.append)
        return answers

    def photo(self, data):
        answers = self.send_photo(data)
        self.table.run_until(lambda: answers)
        return answers[0]


def _refusal(deed, *args):
    try:
        deed(*args)
    except RuleError as error:
        return str(error)
    return ""
