"""Make a seat's view safe to send to a phone, and turn what the phone sends back into moves."""

from collections import Counter
from dataclasses import dataclass, replace
from hashlib import blake2s
from operator import is_
from typing import Any

from moondice.rules.engine.controls import Control, Count, Pick, Toggle
from moondice.rules.engine.moves import Move, move, record
from moondice.rules.errors import RuleError
from moondice.rules.model.pending import Setting
from moondice.rules.views.audience import SeenLine
from moondice.rules.views.options import Cost
from moondice.rules.views.roll import SeenChoice
from moondice.rules.views.seat.pieces import Button, Figure, SeatField
from moondice.rules.views.seat.rolls import SeatRoll
from moondice.rules.views.seat.throws import SeatDie
from moondice.rules.views.seat.view import SeatView

LONGEST_LINE, LONGEST_TEXT = 500, 10_000

_NO_MOVE = move(record, "")
_ONLY_WORDS = {Cost, SeatDie, SeenChoice, SeenLine}  # the commonest parts, which need no key
_Words = tuple[str, ...]


@dataclass(frozen=True)
class Target:
    """What a key stands for, with its move, and the roll that it is part of."""

    piece: Button | SeatField | Figure | SeatRoll
    roll: SeatRoll | None = None


class SeatPage:
    """One tab of a seat. `view` has a key on all that can be tapped, and no move, id or serial.

    Ids and serials would hint at hidden things by their gaps. A key is made only of words that the
    player can see, so it tells nothing, and stays the same while other things come and go.
    """

    def __init__(self, source: SeatView) -> None:
        self.source = source
        self.targets: dict[str, Target] = {}
        self._uses: Counter[_Words] = Counter()
        self.view: SeatView = self._keyed(source, (source.tab,), None)

    def _key(self, words: _Words, target: Target) -> str:
        self._uses[words] += 1
        key = blake2s(ascii((words, self._uses[words])).encode(), digest_size=8).hexdigest()
        self.targets[key] = target
        return key

    def _keyed(self, part: Any, words: _Words, roll: SeatRoll | None) -> Any:
        if isinstance(part, tuple):
            items = [self._keyed(one, words, roll) for one in part]
            return part if all(map(is_, items, part)) else tuple(items)
        if type(part) in _ONLY_WORDS or not hasattr(part, "__dataclass_fields__"):
            return part
        target = Target(part, roll)
        if isinstance(part, Button):
            return replace(part, move=_NO_MOVE, key=self._key((*words, part.label), target))
        if isinstance(part, SeatField):
            key = self._key((*words, "field", part.control.label), target)
            return SeatField(*_without_ids(part.control, part.value), _NO_MOVE, key)
        if isinstance(part, Figure):
            # The campaign's key for a picture is a hash of what it shows, which is hashed again.
            return replace(part, picture=self._key((part.picture,), target))
        names = (getattr(part, one, "") for one in ("title", "label", "name"))
        words, changes = (*words, *filter(None, names)), dict[str, Any]()
        if isinstance(part, SeatRoll):
            words, roll = (*words, "result" if part.result else "roll"), part
            changes = {"serial": 0, "key": self._key(words, target)}
        for name, old in vars(part).items():
            if old and type(old) is not str and (new := self._keyed(old, words, roll)) is not old:
                changes[name] = new
        return replace(part, **changes) if changes else part


def _without_ids(control: Control, value: Setting) -> tuple[Control, Setting]:
    """A Pick's options are numbered from 0, except that the one for none keeps its empty key."""
    control = replace(control, key="", by="")
    if isinstance(control, Toggle):
        return replace(control, excludes=()), value
    if not isinstance(control, Pick):
        return control, value
    places = {id: id and str(place) for place, id in enumerate(control.options)}
    options = {places[id]: label for id, label in control.options.items()}
    return replace(control, options=options, default=None, gm_only=()), places.get(str(value), "")


def entered(field: SeatField, sent: Setting | None) -> Move:
    """The field's move with the value that a phone sent, if its control allows that."""
    value = _checked(field.control, sent)
    return replace(field.move, arguments=field.move.arguments.but(value=value))


def _checked(control: Control, sent: Setting | None) -> Setting:
    if isinstance(control, Toggle):
        if isinstance(sent, bool):
            return sent
        raise RuleError(f"“{control.label}” can only be on or off.")
    if isinstance(control, Pick):
        ids = {str(place): id for place, id in enumerate(control.options)}
        if (id := ids.get(str(sent), sent if sent == "" else None)) in control.options:
            return str(id)
        raise RuleError(f"That is not one of the choices for “{control.label}”.")
    if isinstance(control, Count):
        number = _whole(sent)
        if number is not None and control.low <= number <= control.high:
            return number
        raise RuleError(f"“{control.label}” takes a number from {control.low} to {control.high}.")
    if not isinstance(sent, str):
        raise RuleError(f"“{control.label}” takes words.")
    longest = LONGEST_TEXT if control.lines > 1 else LONGEST_LINE
    if len(sent) > longest:
        raise RuleError(f"That is too long: “{control.label}” holds {longest:,} characters.")
    return sent if control.lines > 1 else " ".join(sent.splitlines())


def _whole(sent: Setting | None) -> int | None:
    try:
        return int(str(sent))
    except ValueError:
        return None
