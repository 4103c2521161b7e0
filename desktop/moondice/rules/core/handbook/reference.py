"""The rules in force, in brief, for the Rules page and the GM screen."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from moondice.rules.engine.game import Game
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.variant import Variant
from moondice.rules.model.table import Phase

_KEYBOARD = str.maketrans("’–−", "'--")


def _as_typed(text: str) -> str:
    return text.casefold().translate(_KEYBOARD)


@dataclass(frozen=True)
class RuleEntry:
    """One rule in brief: some text, a table, or both."""

    title: str
    topic: str  # the heading that it is listed under
    text: str = ""
    ids: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()  # its first row is the header
    phases: tuple[Phase, ...] = ()  # when the GM screen shows it
    variant: str = ""  # the name of the variant that it comes from
    silver: bool = False  # drawn in the moon's colour

    def matches(self, words: str) -> bool:
        cells = (cell for row in self.table for cell in row)
        parts = (self.title, self.topic, self.text, self.variant, *self.ids, *cells)
        everything = _as_typed(" ".join(parts))
        return all(word in everything for word in _as_typed(words).split())


@point
def reference(game: Game) -> list[RuleEntry]:
    """The handbook's entries. A variant amends them, using `in_place_of` to replace any."""
    return []


def in_place_of(entries: list[RuleEntry], ids: Iterable[str], *new: RuleEntry) -> list[RuleEntry]:
    """Drop every entry that carries one of these ids, and put the new ones where the first was."""
    gone = set(ids)
    place = next((n for n, one in enumerate(entries) if gone & set(one.ids)), len(entries))
    return [*entries[:place], *new, *(one for one in entries[place:] if not gone & set(one.ids))]


def with_reference(
    variant: Variant, *entries: RuleEntry, replaces: tuple[str, ...] = ()
) -> Variant:
    """The variant, with these entries in place of those for the rules that it replaces."""
    rules = Rules()
    ours = [replace(entry, variant=variant.name) for entry in entries]

    @rules.amend(reference)
    def _entries(others: list[RuleEntry], game: Game) -> list[RuleEntry]:
        return in_place_of(others, replaces, *ours)

    return replace(variant, rules=(*variant.rules, rules))
