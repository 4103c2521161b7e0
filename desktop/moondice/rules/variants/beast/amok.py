"""Run Amok, and what it leaves behind (BEAST-8 to BEAST-12)."""

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.character.coin import spend_coin, spendable
from moondice.rules.core.crew.factions import add_faction, set_status, shift_status
from moondice.rules.core.downtime.activities import (
    PaySettings,
    activities,
    pay_controls,
    spend_activity,
)
from moondice.rules.core.owed import Owed
from moondice.rules.core.table.last_time import remember
from moondice.rules.engine.controls import Control, Offer, Pick, Words
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask
from moondice.rules.engine.settings import CommonSettings, RollSettings
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.crew import CREW, MOST_TIER
from moondice.rules.model.faction import WAR, Faction
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.variants.beast.curse import PRIVATE_BUSINESS
from moondice.rules.variants.beast.fear import spread_fear
from moondice.rules.variants.beast.reset import reset
from moondice.rules.variants.beast.state import BEAST, HUNT, Hunt, announce, beast_of, keep, tell
from moondice.rules.variants.beast.wedges import MoonRoll, open_moon_roll, wedges_owed
from moondice.rules.words import NUMERALS

RULES = Rules()

REVELATIONS = (
    "An ally has caught it",
    "An enemy has caught it",
    "Their worst enemy knows",
    "Their closest friend or love knows",
)


def _payers(game: Game) -> list[Id]:
    active = (one.id for one in game.active)
    return [holder for holder in (*active, CREW) if spendable(game, holder)]


def _draw_hunters(draft: Draft) -> None:
    """Create the Hunters, or make them worse (BEAST-11). If the GM deleted them, start again."""
    hunters = next(filter(HUNT.get, draft.campaign.factions.values()), None)
    hunts = HUNT.of(hunters).times + 1 if hunters else 1
    if hunters is None:
        hunters = add_faction(draft, "The Hunters", tier=2)
        set_status(draft, hunters.id, -1)
    elif hunts == 2:
        shift_status(draft, hunters.id, -1)
    elif hunts == 3:
        tier = draft.put(hunters.but(tier=min(MOST_TIER, hunters.tier + 1))).tier
        draft.say(f"{hunters.name}: Tier {NUMERALS[hunters.tier]} → {NUMERALS[tier]}")
    else:
        set_status(draft, hunters.id, WAR)
    draft.put(HUNT.set(draft.find(hunters.id, Faction), Hunt(times=hunts)))


class RunAmokSettings(RollSettings, PaySettings):
    """How the activity is paid for."""


@RULES.roll
class RunAmok(MoonRoll):
    """The downtime roll that empties the clock. The higher it is, the worse the price."""

    id = "run amok"
    name = "Run Amok"
    settings = RunAmokSettings

    def _table_row(self, game: Game, choice: Choice) -> Outcome:
        """The outcome to look up. Damages that nobody can pay count as fear (BEAST-9)."""
        broke = choice.outcome is Outcome.FAILURE and not _payers(game)
        return Outcome.PARTIAL if broke else choice.outcome

    def title(self, game: Game, roll: Roll) -> str:
        character = game.character(roll.who)
        return f"{character.name}: {BEAST.of(character).names.activity}"

    def detail(self, game: Game, roll: Roll) -> str:
        return "the lower, the better"

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        return [] if BEAST.of(game.character(roll.who)).amok_owed else pay_controls(game, roll)

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return self._table_row(game, choice).pick("Damages", "Fear", "Hunters", "It gets out")

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        return self._table_row(game, choice).pick(
            "Someone pays 1 coin.",
            "The city is afraid: more heat, and less relief in vice.",
            "Someone is on the trail.",
            "The curse spreads, or the secret does.",
        )

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        beast = BEAST.of(draft.character(roll.who))
        if not beast.amok_owed:
            label = PRIVATE_BUSINESS if beast.secret else beast.names.activity
            spend_activity(draft, roll.who, label, RunAmokSettings.of(roll).pay)
        row = self._table_row(draft, choice)
        if row is Outcome.FAILURE:
            ask(draft, Damages.id, who=roll.who)
        elif row is Outcome.PARTIAL:
            spread_fear(draft, beast)
        elif row is Outcome.SUCCESS:
            _draw_hunters(draft)
            if not (beast.secret or draft.secret):
                remember(draft, "hunters", roll.who, f"Hunters are after {draft.name_of(roll.who)}")
        else:
            ask(draft, ItGetsOut.id, who=roll.who)
        reset(draft, roll.who)


@RULES.prompt
class Damages(Owed):
    """Asks who pays the coin for a Run Amok of 1–3 (BEAST-9)."""

    id = "beast damages"
    for_player = True
    part_of_secret = True
    silver = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"Who pays for {game.name_of(prompt.who)}’s night?"

    def public(self, game: Game, prompt: Prompt) -> bool:
        return not BEAST.of(game.character(prompt.who)).secret

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        offers = [
            Offer(
                f"{game.name_of(one)} pays 1 coin",
                move(spend_coin, one, 1),
                by="" if one in (prompt.who, CREW) else one,
            )
            for one in sorted(_payers(game), key=lambda one: one != prompt.who)
        ]
        fear = move(spread_fear, BEAST.of(game.character(prompt.who)))
        return offers or [Offer("Nobody can: fear spreads", fear)]


@move_kind
def add_record(draft: Draft, who: Id, note: str) -> None:
    if not (note := note.strip()):
        raise RuleError("A note needs some words.")
    beast = BEAST.of(draft.character(who))
    keep(draft, who, beast.but(record=(*beast.record, note)))
    announce(draft, who, f"{draft.name_of(who)}: {note}")


@move_kind
def strike_record(draft: Draft, who: Id, index: int) -> None:
    beast = BEAST.of(draft.character(who))
    keep(draft, who, beast.but(record=beast.record[:index] + beast.record[index + 1 :]))
    announce(draft, who, f"{draft.name_of(who)}: struck out “{beast.record[index]}”")


class ItGetsOutSettings(CommonSettings):
    """The person concerned: a known NPC, or else a typed name."""

    npc: Id = ""
    name: str = ""


@RULES.prompt
class ItGetsOut(PromptKind):
    """Asks who has caught the curse, or learnt of it, after a critical Run Amok (BEAST-12)."""

    id = "beast gets out"
    part_of_secret = True
    silver = True
    dismissible = False
    settings = ItGetsOutSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"What comes of {game.name_of(prompt.who)}’s night?"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "The GM picks one. It goes on their sheet."

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        known = {id: npc.name for id, npc in game.campaign.npcs.items()}
        people = [Pick("npc", "Someone known", {"": "Someone else", **known}, menu=True, row="Who")]
        label = "Or type a name" if known else "Who is it?"
        typed = [] if ItGetsOutSettings.of(prompt).npc else [Words("name", label)]
        return [*(people if known else []), *typed]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = ItGetsOutSettings.of(prompt)
        name = game.name_of(settings.npc) or settings.name.strip()
        return [
            Offer(news, move(add_record, prompt.who, f"{news}: {name}" if name else news))
            for news in REVELATIONS
        ]


def _amok_refusal(game: Game, who: Id) -> str:
    """Why Run Amok cannot be chosen now; empty if it can.

    Its reset would cancel a transformation that is due, or wedges that are still to be rolled.
    """
    beast = beast_of(game, who)
    if beast is None or beast.amok_owed:
        return ""
    if beast.due:
        return f"Too late: {beast.names.it} is breaking out already."
    return "Roll the wedges that are owed first." if wedges_owed(game, who) else ""


@RULES.after(tidy)
def _call_off_refused_rolls(draft: Draft) -> None:
    for roll in draft.campaign.open_rolls:
        if roll.kind == RunAmok.id and (why := _amok_refusal(draft, roll.who)):
            draft.remove(roll.id)
            activity = BEAST.of(draft.character(roll.who)).names.activity
            tell(draft, roll.who, f"{activity} is called off. {why}")


@RULES.amend(activities)
def _offer(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    beast = beast_of(game, character.id)
    if beast is None or beast.lost or beast.has("fatal"):
        return offers
    roll = move(open_moon_roll, RunAmok.id, character.id)
    hint = f"Roll {beast.names.count(beast.pool)} and reset the clock, at a price"
    late = _amok_refusal(game, character.id)
    return [*offers, Offer(beast.names.activity, roll, hint=hint, refusal=late, silver=True)]
