"""What an import does, in words: for the preview, the terminal and the journal."""

from dataclasses import dataclass, field
from typing import Literal

from moondice.campaign.exchange.found import Sheet
from moondice.rules.core.crew.factions import written_hold
from moondice.rules.engine.game import Game
from moondice.rules.model.character import Character
from moondice.rules.model.clock import Clock
from moondice.rules.model.cohort import CONDITIONS, Cohort
from moondice.rules.model.crew import Crew
from moondice.rules.model.faction import Faction, Npc
from moondice.rules.words import NUMERALS, listed, signed

NOTHING_NEW = "The campaign has all of this already."

# What becomes of a character or crew that would overwrite one played here.
Answer = Literal["keep", "replace", "add"]

_PROSE = {"notes": "notes", "secrets": "secrets", "known": "words for the players"}


@dataclass(frozen=True)
class OverwriteQuestion:
    """A sheet in a file would overwrite one that was played here. The GM decides."""

    id: str
    text: str
    options: dict[Answer, str]
    answer: Answer


@dataclass
class Report:
    """Everything that an import adds, changes, guesses and leaves out."""

    title: str = ""  # empty if nothing changes
    crew: str = ""  # the name of the imported crew, if any
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)  # names
    guessed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    questions: list[OverwriteQuestion] = field(default_factory=list)


def describe_new(game: Game, sheet: Sheet) -> str:
    words = {Faction: "", Npc: " person", Clock: " hidden clock", Crew: " crew sheet"}
    what = words.get(type(sheet), f" {type(sheet).__name__.lower()}")
    facts = [f"{key} {value}".strip() for key, value in _facts(game, sheet).items() if value]
    return f"New{what}: {sheet.name}" + (f" ({', '.join(facts)})" if facts else "")


def describe_change(game: Game, old: Sheet, new: Sheet) -> str:
    was, now = _facts(game, old), _facts(game, new)
    changes = [
        f"{key} {was[key] or 'none'} → {now[key] or 'none'}".strip()
        for key in now
        if was[key] != now[key]
    ]
    if old.name != new.name:
        changes.insert(0, f"renamed {new.name}")
    if isinstance(new, Character | Crew):
        return f"{old.name}: the whole sheet is replaced" + (
            f" ({', '.join(changes)})" if changes else ""
        )
    for key, words in _PROSE.items():
        before, after = getattr(old, key, ""), getattr(new, key, "")
        if before != after:
            changes.append(f"new {words}" if before in after else f"{words} replaced")
    # In a variant where hold is a number, importing “weak” or “strong” leaves it as it is.
    nothing = f"hold stays at {now['hold']}" if "hold" in now else "updated"
    return f"{old.name}: {listed(changes or [nothing])}"


def _facts(game: Game, sheet: Sheet) -> dict[str, str]:
    match sheet:
        case Faction():
            hold = str(written_hold(game, sheet))
            return {"Tier": NUMERALS[sheet.tier], "hold": hold, "status": signed(sheet.status)}
        case Npc():
            quality = "" if sheet.quality is None else str(sheet.quality)
            return {"of": game.name_of(sheet.faction or ""), "quality": quality}
        case Clock():
            return {"": f"{sheet.filled} of {sheet.size}", "for": game.name_of(sheet.owner or "")}
        case Cohort():
            return {"": listed(sheet.types), "now": CONDITIONS[sheet.harm]}
        case Character():
            return {"": sheet.playbook, "stress": str(sheet.stress), "coin": str(sheet.coin)}
        case Crew():
            return {"": sheet.type, "Tier": NUMERALS[sheet.tier], "heat": str(sheet.heat)}
