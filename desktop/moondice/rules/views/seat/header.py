"""What stands at the top of every tab: who the player is, and how they are holding up."""

from dataclasses import dataclass

from moondice.rules.core.character.harm import describe_harm
from moondice.rules.core.character.stress import stress_boxes
from moondice.rules.engine.additions import character_badges
from moondice.rules.model.character import Character
from moondice.rules.views.audience import SeenClock, Viewer, from_the_sheets, veiling
from moondice.rules.views.sheet import Marks
from moondice.rules.words import dotted

_OUT_OF_PLAY = {"away": "Away", "prison": "In prison", "retired": "Retired", "dead": "Dead"}


@dataclass(frozen=True)
class SeatHeader:
    """A character at a glance."""

    name: str
    playbook: str
    stress_name: str
    stress: Marks
    harm: tuple[str, ...]  # worst first, each with its penalty
    traumas: tuple[str, ...]
    clocks: tuple[SeenClock, ...]  # badges that have a clock
    notes: tuple[str, ...]  # why they are out of play, and badges that have no clock
    out_of_play: bool  # away, in prison, retired or dead, so the player may want another seat


@from_the_sheets
@veiling
def seat_header(viewer: Viewer) -> SeatHeader:
    return header_of(viewer, viewer.game.character(viewer.audience.seat))


def header_of(viewer: Viewer, one: Character) -> SeatHeader:
    """A character's header. The caller must veil any hidden names in it."""
    game = viewer.game
    badges = viewer.among(character_badges(game, one))
    worst_first = sorted(one.harm, key=lambda harm: -harm.level)
    standing = absence(one) or ("Out of the scene" if one.out_of_scene else "")
    notes = (standing, *(dotted(b.name, b.detail) for b in badges if not b.size))
    return SeatHeader(
        name=one.name,
        playbook=one.playbook,
        stress_name=one.stress_name,
        stress=Marks(one.stress, stress_boxes(game, one)),
        harm=tuple(describe_harm(game, one, harm) for harm in worst_first),
        traumas=one.traumas,
        clocks=tuple(
            SeenClock(b.name, b.filled, b.size, b.silver, b.detail) for b in badges if b.size
        ),
        notes=tuple(filter(None, notes)),
        out_of_play=one.standing in _OUT_OF_PLAY,
    )


def absence(one: Character) -> str:
    """Why the character is not in play, or empty if they are."""
    return _OUT_OF_PLAY.get(one.standing, "" if one.present else "Absent this evening")
