"""Which factions are listed, and in what order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from moondice.rules.model.faction import Faction

Order = Literal["name", "tier", "status"]


def by_name(name: str) -> str:
    """“The Crows” files under C."""
    return name.casefold().removeprefix("the ")


def mentions(words: str, *texts: str) -> bool:
    everything = " ".join(texts).casefold()
    return all(word in everything for word in words.casefold().split())


@dataclass(frozen=True)
class Listing:
    words: str = ""
    tier: int | None = None
    status: int | None = None
    order: Order = "name"
    backwards: bool = False

    def of(self, factions: Iterable[Faction]) -> list[Faction]:
        """By Tier or status the highest come first, and equals stay in order of name."""
        kept = [
            one
            for one in factions
            if mentions(self.words, one.name)
            and self.tier in (None, one.tier)
            and self.status in (None, one.status)
        ]
        if self.order == "name":
            return sorted(kept, key=lambda one: by_name(one.name), reverse=self.backwards)
        sign = 1 if self.backwards else -1
        return sorted(kept, key=lambda one: (sign * getattr(one, self.order), by_name(one.name)))
