"""Catching the curse, carrying it and being rid of it (BEAST-1)."""

from moondice.rules.core.downtime.activities import TAKEN
from moondice.rules.core.table.edits import edit
from moondice.rules.dice import tally
from moondice.rules.engine.additions import Badge, character_badges, character_offers
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import Move, move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.rolling import clear_result
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id, clamp
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt
from moondice.rules.model.table import Deed
from moondice.rules.variants.beast.fear import running_fear
from moondice.rules.variants.beast.state import (
    BEAST,
    FEAR,
    HEAT_OWED,
    MOST_MOON_DICE,
    Beast,
    announce,
    beast_of,
    is_holding_back,
    keep,
    tell,
    the_beast,
)
from moondice.rules.variants.beast.themes import THEMES, WEREWOLF
from moondice.rules.words import capital

RULES = Rules()

# What the downtime checklist, which players can see, calls a secret Beast's Run Amok.
PRIVATE_BUSINESS = "Private business"


@move_kind
def make_werewolf(draft: Draft, who: Id, theme: str = WEREWOLF, secret: bool = False) -> None:
    character = draft.character(who)
    if beast := beast_of(draft, who):
        raise RuleError(f"{character.name} has {beast.names.dice} already.")
    old = BEAST.of(character)
    beast = Beast(theme=theme, secret=secret, options=old.options, record=old.record)
    beast = keep(draft, who, beast.but(names=THEMES[theme].names))
    announce(draft, who, f"{character.name} {THEMES[theme].onset}")
    tell(draft, who, f"{beast.names.clock} 0 of {beast.size}, and {beast.names.count(1)}")


@move_kind
def cure(draft: Draft, who: Id) -> None:
    beast = the_beast(draft, who)
    announce(draft, who, f"{draft.name_of(who)} is free of {beast.names.it}")
    keep(draft, who, beast.but(cured=True))


def mark(draft: Draft, who: Id, filled: int | None = None, pool: int | None = None) -> None:
    """Set the clock's filled wedges and the number of moon dice, each within its bounds."""
    old = the_beast(draft, who)
    filled = old.filled if filled is None else clamp(filled, 0, old.size)
    pool = old.pool if pool is None else clamp(pool, 1, MOST_MOON_DICE)
    deferred = old.deferred and filled == old.size
    keep(draft, who, old.but(filled=filled, pool=pool, deferred=deferred))
    if filled != old.filled:
        tell(draft, who, f"{old.names.short} {old.filled} → {filled} of {old.size}")
    if pool != old.pool:
        tell(draft, who, f"{capital(old.names.dice)} {old.pool} → {pool}")


@move_kind
def set_beast(draft: Draft, who: Id, filled: int | None = None, pool: int | None = None) -> None:
    """Set the wedges, the pool or both by hand."""
    beast = the_beast(draft, who)
    if filled not in (None, beast.filled) or pool not in (None, beast.pool):
        announce(draft, who, f"{draft.name_of(who)}: {beast.names.it}")
        mark(draft, who, filled, pool)


@move_kind
def set_secret(draft: Draft, who: Id, secret: bool) -> None:
    beast = the_beast(draft, who)
    if secret != beast.secret:
        keep(draft, who, beast.but(secret=secret))
        news = "is a secret" if secret else "is no secret"
        announce(draft, who, f"{draft.name_of(who)}: {beast.names.it} {news}")
        if secret:
            _hide_earlier_signs(draft, who, beast)


def _hide_earlier_signs(draft: Draft, who: Id, beast: Beast) -> None:
    """When a Beast becomes secret, hide its Fear clocks and this downtime's Run Amok."""
    amok = Deed(what=TAKEN, who=who, note=beast.names.activity)
    if amok in (deeds := draft.table.deeds.get("downtime", ())):
        renamed = tuple(one.but(note=PRIVATE_BUSINESS) if one == amok else one for one in deeds)
        draft.put(draft.table.but(deeds={**draft.table.deeds, "downtime": renamed}))
    for clock in filter(FEAR.get, draft.campaign.clocks.values()):
        edit(draft, clock.id, visibility="hidden")


def switched_on(draft: Draft) -> None:
    for who in draft.campaign.characters:
        if beast := beast_of(draft, who):
            has = f"{beast.filled} of {beast.size} and {beast.names.count(beast.pool)}"
            tell(draft, who, f"{beast.names.clock} wakes in {draft.name_of(who)}, with {has}")


def switching_off(draft: Draft) -> None:
    for who in draft.campaign.characters:
        if beast := beast_of(draft, who):
            has = f"clock and {beast.names.count(beast.pool)}"
            tell(draft, who, f"{draft.name_of(who)}’s {has} are put away, and kept")
    if fear := running_fear(draft):
        draft.say(f"“{fear.name}” stays, and does nothing meanwhile", fear)
    for one in HEAT_OWED.of(draft.crew).rampages:
        draft.say(f"The {one.heat} heat for {one.name} waits until this is on again", secret=True)
    for roll in draft.campaign.open_rolls:
        if is_holding_back(roll):
            draft.remove(roll.id)
            draft.say("The open roll is called off", secret=True)
    # Clear a result with moon dice: without this variant it cannot be amended or disguised.
    if (last := draft.campaign.last) and last.throw and tally(last.throw.dice)[1]:
        clear_result(draft)


def standing_of(beast: Beast) -> str:
    """The few words under the clock."""
    if beast.lost:
        return "nothing else remains"
    if beast.deferred:
        return "held back for now"
    return beast.names.count(beast.pool)


class WhichCurseSettings(CommonSettings):
    """The theme, as a key of `THEMES`, and whether to keep the curse from the players."""

    theme: str = WEREWOLF
    secret: bool = False


@RULES.prompt
class WhichCurse(PromptKind):
    """Asks which theme a newly cursed character has, and whether the curse is secret."""

    id = "moon dice"
    part_of_secret = True
    silver = True
    settings = WhichCurseSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"Moon dice for {game.name_of(prompt.who)}"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "One moon die, and a clock that fills as it is used. Options are on their sheet."

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return beast_of(game, prompt.who) is not None

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        themes = {id: theme.label for id, theme in THEMES.items()}
        return [
            Pick("theme", "Theme", themes, menu=True, row="Theme"),
            Toggle("secret", "Secret", row="Theme", hint="Keep it off the players’ screen"),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = WhichCurseSettings.of(prompt)
        make = move(make_werewolf, prompt.who, settings.theme, settings.secret)
        return [Offer("So be it", make, silver=True)]


@RULES.amend(character_badges)
def _badge(badges: list[Badge], game: Game, character: Character) -> list[Badge]:
    if (beast := beast_of(game, character.id)) is None:
        return badges

    def fill(filled: int) -> Move:
        return move(set_beast, character.id, filled)

    badge = Badge(
        beast.names.clock,
        standing_of(beast),
        beast.filled,
        beast.size,
        fill,
        silver=True,
        secret=beast.secret,
    )
    return [*badges, badge]


@RULES.amend(character_offers)
def _offers(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    if beast := beast_of(game, character.id):
        return [*offers, Offer(f"Cure of {beast.names.it}", move(cure, character.id), silver=True)]
    ask = move(ask_once, WhichCurse.id, who=character.id)
    return [*offers, Offer("Become a werewolf…", ask, silver=True)]
