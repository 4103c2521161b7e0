"""What the packs in use offer, looked up by name. A later pack overrides an earlier one."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Protocol, TypeVar

from moondice.rules.engine.game import Game
from moondice.rules.errors import RuleError
from moondice.rules.model.character import Item
from moondice.rules.model.crew import Claim, Upgrade
from moondice.rules.model.pack import (
    Ability,
    ClaimType,
    CrewType,
    Pack,
    Playbook,
    ResultTable,
    Situation,
    UpgradeType,
)
from moondice.rules.model.perk import Perk


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)
P = TypeVar("P", bound=Perk)
Sheet = TypeVar("Sheet", Playbook, CrewType)

LAIR = "Lair"


def copy_as(kind: type[P], entry: Perk, **fields: object) -> P:
    """Copy a pack's entry into the type that a sheet stores, dropping fields that type lacks."""
    shared = {key: value for key, value in entry if key in kind.model_fields}
    return kind(**{**shared, **fields})


def look_up(entries: dict[str, N], name: str, what: str) -> N:
    if name not in entries:
        raise RuleError(f"No pack in use has the {what} “{name}”.")
    return entries[name]


class Content:
    """The entries of several packs, merged, with each kind in a dictionary by name."""

    def __init__(self, packs: Iterable[Pack]) -> None:
        self.packs = tuple(packs)

    def _by_name(self, part: Callable[[Pack], Iterable[N]]) -> dict[str, N]:
        return {entry.name: entry for pack in self.packs for entry in part(pack)}

    def _perks(self, part: Callable[[Pack], Iterable[P]]) -> dict[str, P]:
        entries: dict[str, P] = {}
        for pack in self.packs:
            for old, new in _renames(pack).items():
                if old in entries:
                    entries[old] = entries[old].but(name=new)
            entries = {perk.name: perk for perk in (*entries.values(), *part(pack))}
        return entries

    @cached_property
    def playbooks(self) -> dict[str, Playbook]:
        books: dict[str, Playbook] = {}
        for pack in self.packs:
            books = _following_renames(books, pack) | {one.name: one for one in pack.playbooks}
        return books

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        return self._perks(lambda pack: pack.abilities)

    @cached_property
    def items(self) -> dict[str, Item]:
        return self._by_name(lambda pack: pack.items)

    @cached_property
    def crews(self) -> dict[str, CrewType]:
        crews: dict[str, CrewType] = {}
        for pack in self.packs:
            crews = _following_renames(crews, pack)
            for crew in pack.crews:
                model = crews.get(crew.like)
                crews[crew.name] = _filled_in(crew, model) if model else crew
        return crews

    @cached_property
    def crew_abilities(self) -> dict[str, Ability]:
        return self._perks(lambda pack: pack.crew_abilities)

    @cached_property
    def upgrades(self) -> dict[str, UpgradeType]:
        return self._perks(lambda pack: pack.upgrades)

    @cached_property
    def claims(self) -> dict[str, ClaimType]:
        return self._perks(lambda pack: pack.claims)

    @cached_property
    def tables(self) -> dict[str, ResultTable]:
        return self._by_name(lambda pack: pack.tables)

    @cached_property
    def situations(self) -> dict[str, Situation]:
        return self._by_name(lambda pack: pack.situations)

    def words(self, purpose: str) -> list[str]:
        return list(dict.fromkeys(w for pack in self.packs for w in pack.lists.get(purpose, ())))

    def playbook_abilities(self, playbook: str) -> list[Perk]:
        """A playbook's own abilities; for a blank one, all that may be borrowed."""
        book = self.playbooks.get(playbook)
        return _offered(self.abilities, book) if book else self.borrowable()

    def borrowable(self) -> list[Perk]:
        """The abilities that a veteran may take: all but those of the spirits' playbooks."""
        spirits = [book for book in self.playbooks.values() if book.starts_with]
        bound = {name for book in spirits for name in (*book.starts_with, *book.abilities)}
        return [copy_as(Perk, one) for one in self.abilities.values() if one.name not in bound]

    def crew_type_abilities(self, crew_type: str) -> list[Perk]:
        """A crew type's own abilities; for a blank one, all of them."""
        return _offered(self.crew_abilities, self.crews.get(crew_type))

    def crew_type_upgrades(self, crew_type: str) -> list[Upgrade]:
        """A crew type's special upgrades, then the general ones."""
        entries, crew = self.upgrades, self.crews.get(crew_type)
        general = [name for name in entries if entries[name].general]
        special = (*crew.upgrades, *crew.starts_with) if crew else entries
        names = [*(name for name in special if name in entries and name not in general), *general]
        return [copy_as(Upgrade, entries[name]) for name in dict.fromkeys(names)]

    def claim(self, name: str, **fields: object) -> Claim:
        """The claim as the packs describe it, or with only its name if none does."""
        return copy_as(Claim, self.claims.get(name) or Perk(name=name), **fields)


def content(game: Game) -> Content:
    packs = (*game.rulebook.packs(), *game.campaign.packs.values())
    return Content(pack for pack in packs if pack.variant in ("", *game.table.variants))


def _filled_in(crew: CrewType, model: CrewType) -> CrewType:
    """Fill a crew type's empty fields from `model`. With its own map, it keeps its `no_path`."""
    given = {key: value for key, value in crew if value}
    if crew.map:
        given["no_path"] = crew.no_path
    return model.but(**given)


def _renames(pack: Pack) -> dict[str, str]:
    return {old: new for old, new in pack.renames.items() if new and old != LAIR}


def _following_renames(sheets: dict[str, Sheet], pack: Pack) -> dict[str, Sheet]:
    """Earlier packs' playbooks or crew types, with this pack's renames applied to their lists."""
    renames = _renames(pack)

    def renamed(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(renames.get(name, name) for name in names)

    def follow(sheet: Sheet) -> Sheet:
        sheet = sheet.but(
            abilities=renamed(sheet.abilities), starts_with=renamed(sheet.starts_with)
        )
        if isinstance(sheet, CrewType):
            return sheet.but(upgrades=renamed(sheet.upgrades), map=tuple(map(renamed, sheet.map)))
        return sheet

    return {name: follow(sheet) for name, sheet in sheets.items()} if renames else sheets


def _offered(entries: dict[str, Ability], sheet: Playbook | CrewType | None) -> list[Perk]:
    if sheet is None:
        return [copy_as(Perk, one) for one in entries.values()]
    names = [*sheet.abilities, *(name for name in entries if sheet.name in entries[name].of)]
    return [copy_as(Perk, entries[name]) for name in dict.fromkeys(names) if name in entries]
