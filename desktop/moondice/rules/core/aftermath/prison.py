"""Conviction and incarceration (CORE-JAIL-1 to CORE-JAIL-3, CORE-STR-2)."""

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.aftermath.answer_order import heat_to_come
from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.character.stress import CareerEnds, set_standing, suffer_trauma
from moondice.rules.core.crew.claims import ask_for_prison_claim
from moondice.rules.core.crew.factions import shift_status
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.crew.rep import crew_tier, gain_rep
from moondice.rules.core.owed import BY_HAND, WAIVE, Owed, refused
from moondice.rules.core.perks import bonus, bonus_on
from moondice.rules.engine.additions import character_offers, crew_offers, table_offers
from moondice.rules.engine.controls import Control, Offer, Pick, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask, ask_once, prompt_options
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Id, Whole, clamp
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt, Roll

RULES = Rules()

TERMS = ("a few weeks", "a month or two", "several months", "a year or two", "life, or death")


def _sentence(game: Game, who: Id) -> int:
    eased = bonus(game, "prison_wanted", game.campaign.characters.get(who))
    return clamp(game.crew.wanted + eased, 0, len(TERMS) - 1)


@move_kind
def convict(draft: Draft, who: Id, beaten: bool = False, for_good: bool = False) -> None:
    """`who` is empty for a friend, a contact or a framed enemy."""
    crew, name = draft.crew, draft.name_of(who) or "Someone outside the crew"
    term = "the rest of a career" if for_good else TERMS[_sentence(draft, who)]
    draft.name(f"{name} is convicted: {'a beating' if beaten else term}")
    if crew.wanted:
        draft.put(crew.but(wanted=crew.wanted - 1))
        draft.say(f"Wanted {crew.wanted} → {crew.wanted - 1}")
    add_heat(draft, -crew.heat)
    if who and beaten:
        take_harm(draft, who, 3, "Beaten by the law")
    elif who:
        set_standing(draft, who, "prison")
        if not for_good:
            open_roll(draft, Incarceration.id, who=who)


class ConvictionSettings(CommonSettings):
    """Who is convicted."""

    convict: Id = ""  # empty for someone outside the crew


@RULES.prompt
class Conviction(PromptKind):
    """Asks who is convicted, which lowers the wanted level and clears the heat."""

    id = "conviction"
    settings = ConvictionSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return "A conviction"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "Wanted drops by 1, and heat to 0."

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        people = {**named(game.active), "": "A friend, contact or framed enemy"}
        return [Pick("convict", people[""], people, menu=True, row="Who", for_player=True)]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        who = ConvictionSettings.of(prompt).convict
        sentence = _sentence(game, who)
        beaten = move(convict, who, beaten=True)
        beating = Offer("Level 3 harm instead", beaten, hint="Not to be resisted")
        serve = Offer(f"Prison: {TERMS[sentence]}", move(convict, who))
        offers = [serve, beating] if who and not sentence else [serve]
        return refused(offers, heat_to_come(game, prompt))


@RULES.prompt
class GivenUp(Conviction, Owed):
    """The conviction that is owed when the crew answers an arrest by giving someone up."""

    id = "given up"
    waiver = WAIVE

    def title(self, game: Game, prompt: Prompt) -> str:
        return "Who is given up to the law?"


@RULES.roll
class Incarceration(RollKind):
    """Rolls the crew's Tier for how a character fares in prison."""

    id = "incarceration"
    name = "Incarceration"

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} does time"

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return [Term("Tier", crew_tier(game))]

    def _spared(self, game: Game, roll: Roll) -> bool:
        return bool(bonus(game, "no_prison_trauma", game.character(roll.who)))

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        quiet, gains = "They keep their head down.", "A prison claim, and +1 status with a faction"
        worst = quiet if self._spared(game, roll) else "It leaves a trauma."
        return choice.outcome.pick(worst, quiet, f"{gains}.", f"{gains}, and 3 rep.")

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        if choice.outcome is Outcome.FAILURE and not self._spared(draft, roll):
            suffer_trauma(draft, roll.who)
        if choice.outcome is Outcome.CRITICAL:
            gain_rep(draft, 3)
        if gained := choice.outcome.pick(0, 0, 1, 1):
            ask_for_prison_claim(draft)
        if status := gained + bonus_on(draft, roll, "prison_status"):
            ask(draft, PrisonFriends.id, status=status)


class PrisonFriendsSettings(CommonSettings):
    """The status that a prisoner has earned, and the faction that gives it."""

    status: Whole = 0
    faction: Id = ""


@RULES.prompt
class PrisonFriends(Owed):
    """Asks which faction thinks better of the crew for a prisoner's help."""

    id = "prison status"
    waiver = BY_HAND
    settings = PrisonFriendsSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return "Which faction did they help inside?"

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not game.campaign.factions

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [Pick("faction", "Faction", named(game.campaign.factions.values()), menu=True)]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = PrisonFriendsSettings.of(prompt)
        status = settings.status
        return [Offer(f"+{status} status", move(shift_status, settings.faction, status))]


@RULES.amend(prompt_options)
def _take_the_fall(options: list[Offer], game: Game, prompt: Prompt) -> list[Offer]:
    if prompt.kind != CareerEnds.id:
        return options
    fall = move(convict, prompt.who, for_good=True)
    hint, wait = "Wanted −1, and heat to 0", heat_to_come(game, prompt)
    return [*options, Offer("Go to prison for the crew", fall, hint=hint, refusal=wait)]


def _conviction() -> Offer:
    return Offer("A conviction…", move(ask_once, Conviction.id), hint="It alone lowers wanted")


@RULES.amend(character_offers)
def _offer_incarceration(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    """A conviction opens this roll by itself. The offer is for when that roll was called off."""
    roll = Offer("Roll for doing time", move(open_roll, Incarceration.id, who=character.id))
    return [*offers, roll] if character.standing == "prison" else offers


@RULES.amend(crew_offers)
def _offer_to_crew(offers: list[Offer], game: Game) -> list[Offer]:
    return [*offers, _conviction()]


@RULES.amend(table_offers)
def _offer_at_table(offers: list[Offer], game: Game) -> list[Offer]:
    due = game.crew.wanted and game.table.phase in ("aftermath", "downtime")
    return [_conviction(), *offers] if due else offers
