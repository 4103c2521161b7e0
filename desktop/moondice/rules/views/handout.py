"""A handout as an audience sees it. Its name is the GM's own label, so no view carries it."""

from dataclasses import dataclass, field

from moondice.rules.core.table.handouts import handout_on_show
from moondice.rules.model.handout import Framing, Handout, Pin
from moondice.rules.views.audience import Viewer


@dataclass(frozen=True)
class SeenHandout:
    """A picture with the pins that may be seen on it, or else a letter's words."""

    picture: str = ""  # the key of a picture kept in the campaign file
    text: str = ""
    frame: Framing = field(default_factory=Framing)
    pins: tuple[Pin, ...] = ()
    # The picture itself. The rules read no file, so whoever has the file fills this in.
    data: bytes = field(default=b"", compare=False, repr=False)


def seen_handout(viewer: Viewer, handout: Handout) -> SeenHandout:
    return SeenHandout(handout.picture, handout.text, handout.frame, viewer.pins(handout))


def shown_handout(viewer: Viewer) -> SeenHandout | None:
    handout = handout_on_show(viewer.game)
    return seen_handout(viewer, handout) if handout else None


def earlier_handouts(viewer: Viewer) -> list[SeenHandout]:
    """The handouts that were taken down, as last seen, less any pin that is hidden now."""
    earlier = []
    for one in viewer.game.campaign.handouts.values():
        if (seen := one.last_shown) and not one.shown:
            still = {pin.name for pin in one.pins if pin.shown}
            pins = tuple(pin for pin in seen.pins if pin.name in still)
            earlier.append(SeenHandout(one.picture, seen.text, seen.frame, pins))
    return earlier
