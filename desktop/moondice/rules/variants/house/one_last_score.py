"""A retiree can be brought back, once (HOUSE-16)."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from moondice.rules.core.character.abilities import add_dot
from moondice.rules.core.character.load import item_hurdle, put_away
from moondice.rules.core.character.stress import set_standing
from moondice.rules.core.crew.claims import add_claim, claim_offers
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.crew.founding import set_crew_type
from moondice.rules.core.crew.npcs import tie_to
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.table.edits import set_rating
from moondice.rules.core.table.scenes import score_ended
from moondice.rules.engine.additions import Badge, character_badges, character_offers, table_offers
from moondice.rules.engine.controls import Control, Offer, Pick, Words
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.engine.variant import Variant, VariantState
from moondice.rules.frozen import Frozen, Id
from moondice.rules.model.actions import ACTIONS
from moondice.rules.model.character import Character, Item, Standing
from moondice.rules.model.crew import CREW, MAP_COLUMNS, Claim
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.beast.state import BEAST
from moondice.rules.variants.house import item_flashback
from moondice.rules.words import capital

RULES = Rules()

ID = "one-last-score"
NAME = "One last score"
_MOST_DOTS = 4


class Retiree(Frozen):
    """On a retired character: the claim that brings them back, and whether they have returned."""

    claim: str = ""  # the claim's name
    stage: Literal["resting", "back", "gone"] = "resting"
    dot: str = ""  # the action that has the extra dot, while they are back
    runner: str = ""  # the player who runs them


class StandIn(Frozen):
    """Marks the cohort that stands in for a retiree whom the GM runs."""


RETIREE = VariantState(ID, Retiree)
STAND_IN = VariantState(ID, StandIn)


def _retirees(game: Game, stage: str) -> list[tuple[Character, Retiree]]:
    known = ((one, RETIREE.get(one)) for one in game.campaign.characters.values())
    return [(one, retiree) for one, retiree in known if retiree and retiree.stage == stage]


def _far_edge() -> Iterator[int]:
    """The squares under the map's three rows, corners first: those are farthest from the lair."""
    for row in count(3):
        yield from (row * MAP_COLUMNS + column for column in (1, 5, 2, 4, 3))


def _put_on_the_map(draft: Draft, claim: Claim) -> None:
    taken = {one.square for one in draft.crew.claims if one.square}
    square = next(one for one in _far_edge() if one not in taken) if taken else None
    add_claim(draft, claim.but(square=square))


def _enrol(draft: Draft, character: Character) -> None:
    name = f"{NAME}: {character.name}"
    while any(one.name == name for one in draft.crew.claims):
        name += "′"
    summary = f"While it is held, {character.name} can be brought back for one score."
    draft.put(RETIREE.set(character, Retiree(claim=name)))
    tie_to(draft, CREW, character.name, "contact")
    _put_on_the_map(draft, Claim(name=name, summary=summary))


@RULES.after(set_crew_type)
def _new_map(draft: Draft, name: str) -> None:
    """Carry retirees' claims over to a new crew type's map, which drops any claim not held."""
    sought = {retiree.claim for _, retiree in _retirees(draft, "resting")}
    missing = sought - {claim.name for claim in draft.crew.claims}
    for claim in draft.before.crew.claims:
        if claim.name in missing:
            _put_on_the_map(draft, claim)


@RULES.after(set_standing)
def _retired(draft: Draft, who: Id, standing: Standing) -> None:
    character = draft.character(who)
    # A character lost to the Beast is listed as retired, but cannot be brought back.
    if standing == "retired" and not (RETIREE.get(character) or BEAST.of(character).lost):
        _enrol(draft, character)


def _within_call(game: Game) -> list[tuple[Character, Retiree]]:
    """The retirees whose claim is held, and who have not been back yet."""
    held = {claim.name for claim in game.crew.working_claims}
    resting = _retirees(game, "resting")
    return [(one, it) for one, it in resting if it.claim in held and one.standing == "retired"]


@move_kind
def bring_back(draft: Draft, who: Id, dot: str, runner: str) -> None:
    character = draft.character(who)
    run_by = f", run by {runner}" if runner else ""
    draft.name(f"{character.name} is back for one last score{run_by}")
    retiree = RETIREE.of(character).but(stage="back", dot=dot, runner=runner)
    items = tuple(map(put_away, character.items))
    character = character.but(present=True, out_of_scene=False, items=items, armor_used=())
    draft.put(RETIREE.set(character, retiree))
    set_standing(draft, who, "active")
    if dot:
        add_dot(draft, who, dot)


@move_kind
def lend_to_the_gm(draft: Draft, who: Id) -> None:
    character = draft.character(who)
    draft.name(f"{character.name} is back for one last score, run by the GM")
    draft.put(RETIREE.set(character, RETIREE.of(character).but(stage="back")))
    types = (character.playbook or "Scoundrel",)
    cohort = add_cohort(draft, character.name, kind="expert", types=types, elite=True)
    draft.put(STAND_IN.set(cohort, StandIn()))


def _send_home(draft: Draft, stage: str, news: str) -> None:
    for character, retiree in _retirees(draft, "back"):
        who, dot = character.id, retiree.dot
        draft.put(RETIREE.set(character, retiree.but(stage=stage, dot="", runner="")))
        if dot:
            set_rating(draft, who, dot, max(0, character.rating(dot) - 1))
        if character.standing in ("active", "away"):
            set_standing(draft, who, "retired")
        draft.say(f"{character.name} {news}")
    for cohort in draft.campaign.cohorts.values():
        if STAND_IN.get(cohort):
            draft.remove(cohort.id)


@RULES.after(score_ended)
def _leave_for_good(draft: Draft) -> None:
    _send_home(draft, "gone", "is gone for good")


class BringBackSettings(CommonSettings):
    """The player who runs the retiree, and the action that gets the extra dot."""

    runner: str = ""
    dot: str = ""


@RULES.prompt
class BringBack(PromptKind):
    """Asks who runs a returning retiree, and where their extra dot goes."""

    id = "one last score"
    settings = BringBackSettings
    for_player = True
    gm_settles = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{NAME} for {game.name_of(prompt.who)}"

    def text(self, game: Game, prompt: Prompt) -> str:
        return (
            "They bring their abilities, standard gear and one special item. Their old player "
            "runs them if possible. When the score is over they are gone for good."
        )

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return all(one.id != prompt.who for one, _ in _within_call(game))

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        character = game.character(prompt.who)
        ratings = {one: character.rating(one) for one in ACTIONS}
        dots = {a: f"{capital(a)} {n} → {n + 1}" for a, n in ratings.items() if n < _MOST_DOTS}
        best = max(dots, key=character.rating, default=None)
        return [
            Words("runner", "Which player runs them?", character.player),
            Pick("dot", "Extra dot", dots, best, menu=True, row="Extra dot", for_player=True),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = BringBackSettings.of(prompt)
        who, runner = prompt.who, settings.runner.strip()
        back = move(bring_back, who, settings.dot, runner)
        lend, hint = move(lend_to_the_gm, who), "As an elite expert cohort"
        # The payoff ends the score, so it would retire them again before they had played one.
        early = game.table.phase == "aftermath" and not game.table.score.over
        wait = "Take this score’s payoff first. They come back for the next." if early else ""
        return [
            Offer(f"{runner or 'A player'} runs them", back, refusal=wait),
            Offer("The GM runs them", lend, hint=hint, refusal=wait, for_gm=True),
        ]


def _call(character: Character) -> Offer:
    return Offer(f"Bring {character.name} back…", move(ask_once, BringBack.id, who=character.id))


@RULES.amend(claim_offers)
def _on_the_claim(offers: list[Offer], game: Game, place: int) -> list[Offer]:
    name = game.crew.claims[place].name
    return [*(_call(one) for one, retiree in _within_call(game) if retiree.claim == name), *offers]


@RULES.amend(character_offers)
def _on_the_sheet(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return [*(_call(one) for one, _ in _within_call(game) if one.id == character.id), *offers]


@RULES.amend(table_offers)
def _while_planning(offers: list[Offer], game: Game) -> list[Offer]:
    waiting = _within_call(game) if game.table.phase == "plan" else []
    return [*(_call(one) for one, _ in waiting), *offers]


@RULES.amend(item_hurdle)
def _one_item(hurdle: Offer | None, game: Game, character: Character, item: Item) -> Offer | None:
    second = item.special and any(one.special and one.carried for one in character.items)
    if hurdle or not second or RETIREE.of(character).stage != "back":
        return hurdle
    why = "A retiree brings one special item. Any other takes a flashback."
    return item_flashback.by_flashback(character, item, why, 1)


@RULES.amend(character_badges)
def _badge(badges: list[Badge], game: Game, character: Character) -> list[Badge]:
    retiree = RETIREE.of(character)
    badge = Badge(NAME, f"with {retiree.runner}" if retiree.runner else "")
    return [*badges, badge] if retiree.stage == "back" else badges


def _switched_on(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        _retired(draft, character.id, character.standing)


def _switching_off(draft: Draft) -> None:
    _send_home(draft, "resting", "goes home, with their last score still to come")
    for character, _ in _retirees(draft, "resting"):
        draft.say(f"{character.name}’s claim stays on the map, and gives nothing meanwhile")


VARIANT = with_reference(
    Variant(
        id=ID,
        name=NAME,
        summary="A retiree becomes a contact and a claim. Hold it, and they return for one score.",
        group="Retirement",
        rules=(RULES, item_flashback.RULES),
        switched_on=_switched_on,
        switching_off=_switching_off,
    ),
    RuleEntry(
        NAME,
        "Coin and advancement",
        "A retiree is a contact of the crew, and a claim at the far edge of its map. Holding it "
        "brings them back for one score, with one more dot, their abilities, standard gear and "
        "one special item; more take a flashback. Run by the GM, they are an elite expert. "
        "Afterwards they are gone for good.",
        ids=("HOUSE-16",),
    ),
)
