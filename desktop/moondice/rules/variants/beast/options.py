"""Each character's own switches and names (BEAST-13 to BEAST-21)."""

from typing import NamedTuple

from moondice.rules.engine.additions import Fact, character_facts
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.variants.beast.state import (
    BEAST,
    Beast,
    Option,
    announce,
    full_size,
    keep,
    tell,
    the_beast,
)
from moondice.rules.variants.beast.themes import LONGEST_NAME, THEMES
from moondice.rules.words import listed

RULES = Rules()


class OptionText(NamedTuple):
    """How an option is described, and the id of its rule."""

    rule: str
    name: str
    summary: str


OPTIONS: dict[Option, OptionText] = {
    "magical": OptionText(
        "BEAST-13", "Magical effects", "Impossible feats can be tried, on moon dice alone."
    ),
    "gentle": OptionText(
        "BEAST-14",
        "Gentler lycanthropy",
        "Moon dice are thrown only by choice, in place of a bargain or a push.",
    ),
    "unpredictable": OptionText(
        "BEAST-15",
        "Less predictable clock",
        "Eight wedges. Each use rolls the grown pool for 1, 2, 3 or more of them.",
    ),
    "healing": OptionText("BEAST-16", "Werewolf healing", "Every transformation clears all harm."),
    "temporary": OptionText(
        "BEAST-17", "Temporary power", "The first transformation is the last, at a stated cost."
    ),
    "fatal": OptionText(
        "BEAST-18", "Fatal power", "Nobody survives a full clock, and Run Amok cannot empty it."
    ),
    "shrinking": OptionText(
        "BEAST-19", "Shrinking doom", "Two more wedges to start with, and one fewer at each reset."
    ),
    "growing": OptionText(
        "BEAST-20",
        "Growing doom",
        "Two more wedges, but each reset leaves one more filled and one more die.",
    ),
}
DOOMS: tuple[Option, ...] = ("shrinking", "growing")
_CLASHES = [{"fatal", "temporary"}, {"fatal", "shrinking"}, {"fatal", "growing"}, set(DOOMS)]


def option_refusal(beast: Beast, option: Option) -> str:
    """Why this option cannot be switched on just now; empty if it can."""
    rivals = [OPTIONS[one].name for one in beast.options if {one, option} in _CLASHES]
    return f"{OPTIONS[option].name} cannot be played with {listed(rivals)}." if rivals else ""


@move_kind
def set_option(draft: Draft, who: Id, option: Option, on: bool) -> None:
    old = the_beast(draft, who)
    if on == old.has(option):
        return
    if on and (refusal := option_refusal(old, option)):
        raise RuleError(refusal)
    options = tuple(one for one in OPTIONS if (on if one == option else old.has(one)))
    announce(draft, who, f"{draft.name_of(who)}: {OPTIONS[option].name} {'on' if on else 'off'}")
    _resize_clock(
        draft, who, old.but(filled=0, options=options), 0 if option in DOOMS else old.resets
    )


@move_kind
def set_resets(draft: Draft, who: Id, resets: int) -> None:
    """Set by hand how many resets a shrinking or growing doom has counted."""
    old = the_beast(draft, who)
    announce(draft, who, f"{draft.name_of(who)}: resets {old.resets} → {resets}")
    _resize_clock(draft, who, old, resets)


def _resize_clock(draft: Draft, who: Id, beast: Beast, resets: int) -> None:
    """Store a Beast whose clock may have changed size, keeping the wedges that fit.

    A clock that was not full stays short of full, so that no switch causes a transformation.
    """
    old = the_beast(draft, who)
    beast = beast.but(filled=0, resets=min(resets, full_size(beast.options) - 1))
    filled = min(old.filled, beast.size - (old.filled < old.size))
    keep(draft, who, beast.but(filled=filled, deferred=old.deferred and filled == beast.size))
    if beast.size != old.size:
        change = f"{old.filled} of {old.size} → {filled} of {beast.size}"
        tell(draft, who, f"{beast.names.short} {change}")


@move_kind
def set_cost(draft: Draft, who: Id, cost: str) -> None:
    keep(draft, who, the_beast(draft, who).but(cost=cost.strip()))
    announce(draft, who, f"{draft.name_of(who)}’s power will cost: {cost.strip() or 'nothing'}")


@move_kind
def set_theme(draft: Draft, who: Id, theme: str) -> None:
    beast = the_beast(draft, who).but(theme=theme)
    keep(draft, who, beast.but(names=THEMES[theme].names))
    announce(draft, who, f"{draft.name_of(who)} {THEMES[theme].onset}")


@move_kind
def rename(draft: Draft, who: Id, part: str, name: str) -> None:
    """Give the dice, the clock, the transformation or the activity a name of your own."""
    if not name.strip():
        raise RuleError("A name cannot be empty.")
    if len(name.strip()) > LONGEST_NAME:
        raise RuleError(f"That name is too long. It can have up to {LONGEST_NAME} letters.")
    beast = the_beast(draft, who)
    keep(draft, who, beast.but(names=beast.names.but(**{part: name.strip()})))
    announce(draft, who, f"{draft.name_of(who)}: {getattr(beast.names, part)} → {name.strip()}")


@RULES.amend(character_facts)
def _facts(facts: list[Fact], game: Game, character: Character) -> list[Fact]:
    """The options and cost while cursed, and the record even after a cure."""
    if (beast := BEAST.get(character)) is None:
        return facts
    ours = []
    if beast.options and not beast.cured:
        ours.append(("Options", ", ".join(OPTIONS[one].name for one in beast.options)))
    if beast.has("temporary") and not beast.cured:
        ours.append(("Cost", beast.cost))
    if beast.record:
        ours.append(("On record", "; ".join(beast.record)))
    return [*facts, *(Fact(label, value, beast.secret) for label, value in ours)]
