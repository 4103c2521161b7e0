"""Finding the packs' entry for what another tool calls an ability, item, upgrade or claim."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from moondice.campaign.exchange.loose import Subject
from moondice.campaign.exchange.names import some_of
from moondice.rules.content import Content, copy_as
from moondice.rules.model.pack import Ability
from moondice.rules.model.perk import Perk
from moondice.rules.words import capital

T = TypeVar("T")

_FILLERS = {"a", "an", "the", "and", "of", "s", "vial"}
# Names that differ from the packs' by more than order, case, plurals, punctuation and fillers.
_OTHER_NAMES = {
    "+Heavy": "Heavy Armor",
    "Armour": "Armor",
    "Bandolier (3 uses)": "Bandolier",
    "2nd Bandolier (3 uses)": "2nd Bandolier",
    "Second Bandolier (3 uses)": "2nd Bandolier",
    "2nd gadget": "Gadget",
    "3rd gadget": "Gadget",
    "Second Pistol": "2nd Pistol",
    "Concealed palm pistol": "Palm pistol",
    "Fine bottle of whiskey": "Fine whiskey",
    "Fine loaded dice, trick cards": "Loaded dice and trick cards",
    "Spirit bottles": "Two spirit bottles",
    "Spirit bottles (2)": "Two spirit bottles",
    "Trained hunting pet": "Hunting pet",
    "Jailbird": "Jail Bird",
    "Boat House": "Boat",
    "Carriage House": "Carriage",
    "Quality: Arcane Implements": "Quality Implements",
    "Quality: Subterfuge Supplies": "Quality Supplies",
    "Ritual Sanctum in Lair": "Ritual Sanctum",
    "Training: Personal": "Playbook Training",
    "Training: Personal Exp": "Playbook Training",
    "Underground Maps and Passkeys": "Underground Maps",
}
_DETAILED = re.compile(r"(.+?)(?: ?[(\[](.+)[)\]]|(?::| [-–—]) (.+))")
# How the other tools' stock descriptions of Veteran begin. A player may have overwritten one.
_VETERAN_STOCK_TEXT = ("choose a special ability", "choisissez une capacité")


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """Equal for “Training: Insight” and “Insight Training”, or “A Pistol” and “Pistols”."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    words = re.findall(r"\w+", "".join(one for one in letters if not unicodedata.combining(one)))
    singular = {word if word == "s" else word.removesuffix("s") for word in words}
    return " ".join(sorted(singular - _FILLERS or singular))


def split_detail(name: str) -> tuple[str, str]:
    """“Expertise (Prowl)” and “Expertise: Prowl” are Expertise, with a detail."""
    parts = _DETAILED.fullmatch(name[:200])
    return (parts[1], parts[2] or parts[3]) if parts else (name, "")


class Index(Generic[T]):
    """One kind of the packs' entries, found by any of their names."""

    def __init__(self, entries: Mapping[str, T], packs: Content) -> None:
        self._entries = {name_key(name): entry for name, entry in entries.items()}
        renames = [pair for pack in packs.packs for pair in pack.renames.items()]
        for other, ours in (*reversed(renames), *_OTHER_NAMES.items()):
            if name_key(ours) in self._entries:
                self._entries.setdefault(name_key(other), self._entries[name_key(ours)])

    def get(self, name: str) -> T | None:
        return self._entries.get(name_key(name))

    def with_detail(self, name: str) -> tuple[T | None, str]:
        """The entry, and whatever a player has added to its name."""
        stem, detail = (name, "") if self.get(name) else split_detail(name)
        return self.get(stem), detail


@dataclass(frozen=True)
class Taken:
    """An ability as another tool's sheet has it."""

    name: str
    description: str = ""
    times: int = 1


def report_plain(subject: Subject, kind: str, names: list[str]) -> None:
    if names:
        subject.guessed(f"kept as plain entries, since no pack has such {kind}: {some_of(names)}")


def match_abilities(
    subject: Subject, taken: Iterable[Taken], index: Index[Ability]
) -> tuple[Perk, ...]:
    perks: list[Perk] = []
    plain, reworded = [], []
    for one in taken:
        name, (stem, borrowed) = one.name, split_detail(one.name)
        if name_key(stem) == "veteran" and borrowed:
            name = borrowed
        entry, detail = index.with_detail(name)
        if entry:
            perks += [_with_detail(copy_as(Perk, entry), detail)] * one.times
            reworded += [entry.name] if one.description else []
        elif name_key(name) == "veteran" and _is_unwritten(one.description):
            subject.left_out("Veteran, which only stands for an ability from another sheet")
        else:
            perks += [Perk(name=name, summary=one.description)] * one.times
            plain.append(name)
    report_plain(subject, "abilities", plain)
    if reworded:
        subject.left_out(f"the file’s wording of {some_of(reworded)}, as the packs have their own")
    return tuple(perks)


def _is_unwritten(description: str) -> bool:
    return not description or description.casefold().startswith(_VETERAN_STOCK_TEXT)


def _with_detail(perk: Perk, detail: str) -> Perk:
    if detail.casefold() in perk.choose:
        bonuses = tuple(one.but(traits=(detail.casefold(),)) for one in perk.bonuses)
        perk = perk.but(choose=(), bonuses=bonuses)
    return perk.but(summary=f"{capital(detail)}. {perk.summary}") if detail else perk
