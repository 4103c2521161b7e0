"""Recovery (CORE-REC-1 to CORE-REC-3)."""

from moondice.rules.choices import Choice
from moondice.rules.core.character.harm import FATAL
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.downtime.activities import (
    Activity,
    ActivitySettings,
    activities,
    ticks_for,
)
from moondice.rules.core.downtime.vice import indulge
from moondice.rules.core.perks import bonus
from moondice.rules.engine.controls import Control, Count, Offer, Pick
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.roll_kind import Term, kind_of_roll, roll_terms
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Pending, Roll
from moondice.rules.words import count

RULES = Rules()

HIRED, UNTREATED = "hired", "untreated"


class HealerSettings(CommonSettings):
    """Who gives the treatment."""

    healer: str = ""  # a character's or NPC's id, HIRED or UNTREATED
    quality: Whole = 0  # the healer's quality, if they have none on record


class RecoverSettings(ActivitySettings, HealerSettings):
    """A downtime roll's settings, with a healer."""


@point
def healing_boxes(game: Game, character: Character) -> int:
    return max(1, 4 + bonus(game, "healing_boxes", character))


@point
def ease_harm(draft: Draft, who: Id) -> None:
    """Every harm drops a level, and level 1 goes. Fatal harm stays for the GM to rule on."""
    character = draft.character(who)
    eased = [one.but(level=one.level - 1) for one in character.harm if 1 < one.level < FATAL]
    fatal = [one for one in character.harm if one.level == FATAL]
    draft.put(character.but(harm=(*eased, *fatal)))
    for harm in character.harm:
        if harm.level < FATAL:
            news = f"level {harm.level} → {harm.level - 1}" if harm.level > 1 else "healed"
            draft.say(f"{character.name}: {harm.name or 'harm'}, {news}", character)


@move_point
def heal(draft: Draft, who: Id, ticks: int) -> None:
    """Tick the healing clock. Spare ticks carry over."""
    character = draft.character(who)
    size = healing_boxes(draft, character)
    fills, left = divmod(character.healing + ticks, size)
    for _ in range(min(fills, FATAL)):  # by then there is no harm left to ease
        ease_harm(draft, who)
    draft.put(draft.character(who).but(healing=left))
    draft.say(f"{character.name}: healing {character.healing} → {left} of {size}", character)


@point
def feed(draft: Draft, who: Id) -> None:
    """Heal a vampire, who recovers by indulging their vice and not by treatment."""
    character = draft.character(who)
    if any(one.level == 1 for one in character.harm):
        draft.put(character.but(harm=tuple(one for one in character.harm if one.level > 1)))
        draft.say(f"{character.name} is rid of all level 1 harm", character)
    if draft.character(who).harm:
        heal(draft, who, bonus(draft, "feeding", character))


@point
def healers(game: Game, patient: Character) -> dict[str, str]:
    """Who can treat the patient, likeliest first: Physickers, known healers, a stranger, none."""
    npcs = game.campaign.npcs
    physickers = [one for one in game.at_table if bonus(game, "physicker", one)]
    physickers.sort(key=lambda one: one.id == patient.id)
    ties = (*patient.ties, *game.crew.ties, *(tie for one in game.at_table for tie in one.ties))
    known = [npcs[tie.npc] for tie in ties if tie.role == "healer" and tie.npc in npcs]
    return {
        **{one.id: f"{one.name}, with Tinker" for one in physickers},
        **{one.id: one.name for one in known},
        HIRED: "Another healer",
        UNTREATED: "Tough it out",
    }


def healer_controls(game: Game, roll: Pending) -> list[Control]:
    settings = HealerSettings.of(roll)
    options = healers(game, game.character(roll.who))
    controls: list[Control] = [Pick("healer", "Healer", options, menu=True, row="Healer")]
    npc = game.campaign.npcs.get(settings.healer)
    if settings.healer == HIRED or (npc and npc.quality is None):
        usual = min(6, crew_tier(game) + 1)
        controls.append(Count("quality", "Quality", 0, 6, usual, row="Healer"))
    return controls


def healer_term(game: Game, roll: Pending) -> Term:
    settings = HealerSettings.of(roll)
    healer = settings.healer
    if healer in game.campaign.characters:
        return Term("Tinker", game.character(healer).rating("tinker"))
    if healer == UNTREATED:
        return Term("Untreated", 0)
    npc = game.campaign.npcs.get(healer)
    return Term("Quality", npc.quality if npc and npc.quality is not None else settings.quality)


def treatment_stress(roll: Pending) -> int:
    return {roll.who: 2, UNTREATED: 1}.get(HealerSettings.of(roll).healer, 0)


@RULES.roll
class Recover(Activity):
    """A healer's roll to tick the healing clock. `who` is the patient, whose activity it is."""

    id = "recover"
    name = label = "Recover"
    settings = RecoverSettings
    players_say = ("healer",)

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} recovers"

    def roller(self, game: Game, roll: Roll) -> Id:
        settings = HealerSettings.of(roll)
        return settings.healer if settings.healer in game.campaign.characters else ""

    def detail(self, game: Game, roll: Roll) -> str:
        return f"for {cost} stress" if (cost := treatment_stress(roll)) else ""

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        return healer_controls(game, roll)

    def own_terms(self, game: Game, roll: Roll) -> list[Term]:
        return [healer_term(game, roll)]

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"{count(ticks_for(self.lifted(game, roll, choice)), 'tick')} of healing."

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        heal(draft, roll.who, ticks_for(self.lifted(draft, roll, choice)))
        take_stress(draft, roll.who, treatment_stress(roll))


@RULES.amend(roll_terms)
def _untreated(terms: list[Term], game: Game, roll: Roll) -> list[Term]:
    """Bonus dice for treatment do not count for someone who goes without it."""
    recovering = isinstance(kind_of_roll(game, roll), Recover)
    if not recovering or HealerSettings.of(roll).healer != UNTREATED:
        return terms
    return [term for term in terms if term.label in ("Untreated", "friend", "GM")]


@point
def recovery_offers(game: Game, character: Character) -> list[Offer]:
    if not character.harm or bonus(game, "feeding", character):
        return []
    return [
        Offer(
            Recover.label,
            move(open_roll, Recover.id, who=character.id),
            hint="A healer rolls, for 1 to 5 ticks of healing",
        )
    ]


@RULES.amend(activities)
def _offer(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return [*offers, *recovery_offers(game, character)]


@RULES.after(indulge)
def _feed(draft: Draft, who: Id, amount: int) -> None:
    if bonus(draft, "feeding", draft.character(who)):
        feed(draft, who)
