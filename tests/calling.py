"""A table whose players act only through the cards that their seats are given."""

from moondice.rules.engine.moves import Move
from moondice.rules.views.audience import Audience, Viewer
from moondice.rules.views.seat.calls import seat_calls
from moondice.rules.views.seat.pieces import Button, SeatField
from tests.equipped import Equipped


class Seated(Equipped):
    def cards(self, who):
        return seat_calls(Viewer(self, Audience(seat=who)))

    def buttons(self, who):
        pieces = (one for card in self.cards(who) for one in card.pieces)
        return {one.label: one for one in pieces if isinstance(one, Button)}

    def fields(self, who):
        pieces = (one for card in self.cards(who) for one in card.pieces)
        return {one.control.label: one for one in pieces if isinstance(one, SeatField)}

    def tap(self, who, label):
        button = next(one for name, one in self.buttons(who).items() if name.startswith(label))
        assert not button.refusal
        self.do(button.move)

    def fill(self, who, label, value):
        sent = self.fields(who)[label].move
        self.do(Move(sent.name, sent.arguments.but(value=value)))
