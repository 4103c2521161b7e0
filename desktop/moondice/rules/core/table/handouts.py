"""Pictures and letters to show the table, and the pins on a map."""

from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.handout import Framing, Handout, Pin


def handout_on_show(game: Game) -> Handout | None:
    return next((one for one in game.campaign.handouts.values() if one.shown), None)


@move_kind
def add_picture(draft: Draft, name: str, key: str) -> Handout:
    """`key` names a picture that is stored in the campaign's file."""
    handout = Handout(id=draft.new_id("handout"), name=name.strip() or "A picture", picture=key)
    draft.say(f"New picture: {handout.name}", draft.put(handout))
    return handout


@move_kind
def add_letter(draft: Draft, name: str, text: str = "") -> Handout:
    if not name.strip():
        raise RuleError("A letter needs a name.")
    handout = Handout(id=draft.new_id("handout"), name=name.strip(), text=text)
    draft.say(f"New letter: {handout.name}", draft.put(handout))
    return handout


@move_kind
def write_letter(draft: Draft, id: Id, text: str) -> None:
    letter = draft.find(id, Handout)
    if text != letter.text:
        _note(draft, draft.put(letter.but(text=text)), "its words changed")


@move_kind
def rename_handout(draft: Draft, id: Id, name: str) -> None:
    if not name.strip():
        raise RuleError("A name cannot be empty.")
    handout = draft.find(id, Handout)
    _note(draft, handout, f"renamed {draft.put(handout.but(name=name.strip())).name}")


@move_kind
def show_handout(draft: Draft, id: Id) -> None:
    """Show a handout, and take down any other that is on show."""
    handout = draft.find(id, Handout)
    if not handout.shown:
        while other := handout_on_show(draft):
            draft.put(other.taken_down())
        draft.say(f"Showed {handout.name}", draft.put(handout.but(shown=True)))


@move_kind
def take_down_handout(draft: Draft) -> None:
    while handout := handout_on_show(draft):
        draft.say(f"Took down {handout.name}", draft.put(handout.taken_down()))


@move_kind
def take_back_handout(draft: Draft, id: Id) -> None:
    """Remove a handout that was shown earlier from the players' phones."""
    handout = draft.find(id, Handout)
    if handout.last_shown:
        _note(draft, draft.put(handout.but(last_shown=None)), "taken off the phones")


@move_kind
def frame_picture(draft: Draft, id: Id, frame: Framing) -> None:
    """Zoom or pan. That can be undone, but is not worth a line in the journal."""
    draft.put(draft.find(id, Handout).but(frame=frame))


@move_kind
def add_pin(draft: Draft, id: Id, name: str, x: float, y: float) -> None:
    """The pin starts hidden from the players."""
    picture, pin = draft.find(id, Handout), Pin(name=_pin_name(name), x=x, y=y)
    _note(draft, draft.put(picture.but(pins=(*picture.pins, pin))), f"new pin, {pin.name}")


@move_kind
def rename_pin(draft: Draft, id: Id, place: int, name: str) -> None:
    pin = _pin(draft, id, place)
    _replace_pin(draft, id, place, pin.but(name=_pin_name(name)), f"renamed {name.strip()}")


@move_kind
def move_pin(draft: Draft, id: Id, place: int, x: float, y: float) -> None:
    _replace_pin(draft, id, place, _pin(draft, id, place).but(x=x, y=y), "moved")


@move_kind
def show_pin(draft: Draft, id: Id, place: int, shown: bool) -> None:
    pin = _pin(draft, id, place).but(shown=shown)
    _replace_pin(draft, id, place, pin, "shown" if shown else "hidden")


@move_kind
def remove_pin(draft: Draft, id: Id, place: int) -> None:
    _replace_pin(draft, id, place, None, "removed")


def _pin_name(name: str) -> str:
    if not name.strip():
        raise RuleError("A pin needs a name.")
    return name.strip()


def _pin(draft: Draft, id: Id, place: int) -> Pin:
    pins = draft.find(id, Handout).pins
    if not 0 <= place < len(pins):
        raise RuleError("That pin is no longer on the picture.")
    return pins[place]


def _replace_pin(draft: Draft, id: Id, place: int, new: Pin | None, words: str) -> None:
    picture, old = draft.find(id, Handout), _pin(draft, id, place)
    if new != old:
        pins = (*picture.pins[:place], *filter(None, [new]), *picture.pins[place + 1 :])
        _note(draft, draft.put(picture.but(pins=pins)), f"{old.name} {words}")


def _note(draft: Draft, handout: Handout, words: str) -> None:
    draft.say(f"{handout.name}: {words}", handout)
