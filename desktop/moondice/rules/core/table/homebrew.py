"""Packs that a table adds to its campaign, their result tables, and starting situations."""

from typing import Any

from pydantic import ValidationError

from moondice.rules.choices import Choice, Outcome
from moondice.rules.content import content, look_up
from moondice.rules.content_checks import BAD_PACK, CRITICAL, check_pack, doubts, rolls_of
from moondice.rules.core.crew.factions import add_faction, add_faction_clock, describe_hold
from moondice.rules.core.crew.npcs import add_npc, same_name
from moondice.rules.engine.additions import roll_offers
from moondice.rules.engine.controls import Control, Count, Offer
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import RollSettings
from moondice.rules.errors import SchemaError
from moondice.rules.frozen import Whole
from moondice.rules.model.faction import Faction
from moondice.rules.model.pack import Pack, Row, Situation, StartingFaction
from moondice.rules.model.pending import Roll

RULES = Rules()


def add_pack(draft: Draft, pack: Pack) -> None:
    """Add a pack, replacing any of the same name. Sheets keep what they took from the old one."""
    added = draft.campaign.packs
    old = next((id for id in added if added[id].name == pack.name), None)
    earlier = (*draft.rulebook.packs(), *(added[id] for id in added if id != old))
    check_pack(pack, earlier, draft.rulebook)
    for situation in pack.situations:
        _check_holds(draft, situation)
    draft.put(pack.but(id=old or draft.new_id("pack")))
    draft.say(f"{'Updated' if old else 'Added'} the pack “{pack.name}”")
    for doubt in doubts(pack, earlier):
        draft.say(f"This will do nothing: {doubt}")


def _check_holds(game: Game, situation: Situation) -> None:
    """Check each faction's `hacks` by reading its hold: only the edition knows their format."""
    for entry in situation.factions:
        try:
            describe_hold(game, Faction.from_data({**_sheet_of(entry), "id": "faction-0"}))
        except ValidationError:
            place = f"situations “{situation.name}”, factions “{entry.name}”, hacks"
            raise SchemaError(f"{place}: it takes one number, `hold`.", BAD_PACK) from None


def _sheet_of(entry: StartingFaction) -> dict[str, Any]:
    return {key: value for key, value in entry.to_data().items() if key not in ("people", "clocks")}


def _missing(game: Game, situation: Situation) -> list[StartingFaction]:
    names = [faction.name for faction in game.campaign.factions.values()]
    return [one for one in situation.factions if not any(same_name(one.name, n) for n in names)]


def situation_offers(game: Game) -> list[Offer]:
    return [
        Offer(f"Start with {one.name}", move(start_situation, one.name), hint=one.summary)
        for one in content(game).situations.values()
        if _missing(game, one)
    ]


@move_kind
def start_situation(draft: Draft, name: str) -> None:
    """A faction that the campaign has already is left as it is."""
    situation = look_up(content(draft).situations, name, "situation")
    draft.name(situation.name)
    for text in filter(None, (situation.summary, situation.question)):
        draft.say(text)
    if not draft.table.scene:
        draft.put(draft.table.but(scene=situation.question))
    for entry in _missing(draft, situation):
        faction = add_faction(draft, **_sheet_of(entry))
        for person in entry.people:
            add_npc(draft, **person.to_data(), faction=faction.id)
        for clock in entry.clocks:
            add_faction_clock(draft, faction.id, clock.name, clock.size)


class TableRollSettings(RollSettings):
    """The name of the table that is rolled on, and the number of dice."""

    table: str = ""
    dice: Whole = 0


@RULES.roll
class TableRoll(RollKind):
    """A roll on one of a pack's result tables."""

    id = "table"
    name = "Table roll"
    settings = TableRollSettings
    graded = False

    def _row(self, game: Game, roll: Roll, choice: Choice) -> Row:
        """A critical with no row of its own reads as a 6."""
        table = look_up(content(game).tables, TableRollSettings.of(roll).table, "table")
        rows = {result: row for row in table.rows for result in rolls_of(row)}
        plain = rows[str(choice.value)]
        return rows.get(CRITICAL, plain) if choice.outcome is Outcome.CRITICAL else plain

    def title(self, game: Game, roll: Roll) -> str:
        return TableRollSettings.of(roll).table or self.name

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        table = content(game).tables.get(TableRollSettings.of(roll).table)
        return [Count("dice", "Dice", 0, 20, table.dice if table else 1, row="Dice")]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return [Term("Table", TableRollSettings.of(roll).dice)]

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return self._row(game, roll, choice).result


@RULES.amend(roll_offers)
def _offers(offers: list[Offer], game: Game) -> list[Offer]:
    tables = content(game).tables
    return [*offers, *(Offer(name, move(open_roll, TableRoll.id, table=name)) for name in tables)]


@RULES.after(tidy)
def _drop_rolls_on_lost_tables(draft: Draft) -> None:
    for roll in (*draft.campaign.open_rolls, *draft.campaign.results):
        if (
            roll.kind == TableRoll.id
            and TableRollSettings.of(roll).table not in content(draft).tables
        ):
            draft.remove(roll.id)
