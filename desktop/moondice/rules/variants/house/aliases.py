"""Another player gives a character their alias (HOUSE-11)."""

from collections.abc import Iterable
from dataclasses import replace

from moondice.rules.core.character.creation import (
    Concept,
    GuideStage,
    asks_for_alias,
    extra_stages,
    fill_sheet,
)
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.engine.additions import Fact, character_facts, character_offers
from moondice.rules.engine.controls import Control, Offer, Pick, Words
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.engine.variant import Variant, VariantState
from moondice.rules.frozen import Frozen, Id
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt
from moondice.rules.words import capital

RULES = Rules()

ID = "friendly-aliases"
_KEYS = ("namer", "alias", "reason")


class Naming(Frozen):
    """On a character: who gave them their alias, and why."""

    namer: str = ""
    reason: str = ""


NAMING = VariantState(ID, Naming)


@move_kind
def give_alias(draft: Draft, who: Id, namer: str, alias: str, reason: str) -> None:
    namer, alias, reason = namer.strip(), alias.strip(), reason.strip()
    character = draft.character(who).but(alias=alias)
    draft.put(NAMING.set(character, Naming(namer=namer, reason=reason)))
    news = f"{capital(namer) or 'A friend'} calls {character.name} “{alias}”"
    draft.say(f"{news}: {reason}" if reason else news)


@move_kind
def set_reason(draft: Draft, who: Id, reason: str) -> None:
    character = draft.character(who)
    give_alias(draft, who, NAMING.of(character).namer, character.alias, reason)


def _introduction(one: Character) -> str:
    facts = {"Look": one.look, "Heritage": one.heritage, "Background": one.background}
    told = [f"{name}: {fact}" for name, fact in {**facts, "Vice": one.vice}.items() if fact.strip()]
    ask = f"Introduce {one.name}, and pick another player to give the alias."
    return "\n".join([ask, *told])


def _player_of(character: Character) -> str:
    return character.player or f"{character.name}’s player"


def _controls(others: Iterable[Character], player: str) -> list[Control]:
    players = [_player_of(one) for one in others if one.standing == "active"]
    names = {name: name for name in players if name.casefold() != player.strip().casefold()}
    namer = Pick("namer", "Given by", names, row="Given by") if names else None
    return [
        namer or Words("namer", "Which player gives it?"),
        Words("alias", "The alias"),
        Words("reason", "Why that?"),
    ]


@RULES.replace(asks_for_alias)
def _never_ask_for_own_alias(game: Game) -> bool:
    return False


@RULES.amend(extra_stages)
def _last_stage(stages: list[GuideStage], game: Game, concept: Concept) -> list[GuideStage]:
    text = (
        "Introduce them: name, look, heritage, background and vice. Then pick another player to "
        "give the alias. Left blank, it waits until everyone is made."
    )
    controls = _controls(game.campaign.characters.values(), concept.player)
    return [*stages, GuideStage("An alias", text, tuple(controls))]


@RULES.after(fill_sheet)
def _created(draft: Draft, who: Id, concept: Concept) -> None:
    namer, alias, reason = (str(concept.answers.get(key, "")) for key in _KEYS)
    if alias.strip():
        others = (one for one in draft.campaign.characters.values() if one.id != who)
        namer = str(_controls(others, concept.player)[0].fit(namer))
        give_alias(draft, who, namer, alias, reason)
    elif not draft.character(who).alias:
        ask_once(draft, GiveAlias.id, who=who)


class GiveAliasSettings(CommonSettings):
    """The alias, the player who gives it, and their reason."""

    namer: str = ""
    alias: str = ""
    reason: str = ""


@RULES.prompt
class GiveAlias(PromptKind):
    """Asks for the alias that another player gives a character."""

    id = "alias"
    settings = GiveAliasSettings
    for_player = True
    on_screen = False

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"An alias for {game.name_of(prompt.who)}"

    def text(self, game: Game, prompt: Prompt) -> str:
        return _introduction(game.character(prompt.who))

    def public(self, game: Game, prompt: Prompt) -> bool:
        return True

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        others = (one for one in game.campaign.characters.values() if one.id != prompt.who)
        namer, *rest = _controls(others, game.character(prompt.who).player)
        return [replace(one, for_player=True) for one in (replace(namer, by=prompt.who), *rest)]

    def decider(self, game: Game, prompt: Prompt) -> Id:
        """The player who has been picked to give it."""
        namer = GiveAliasSettings.of(prompt).namer
        others = (one for one in game.at_table if one.id != prompt.who)
        return next((one.id for one in others if _player_of(one) == namer), prompt.who)

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = GiveAliasSettings.of(prompt)
        namer, alias, reason = settings.namer, settings.alias, settings.reason
        blank = "" if alias.strip() else "Write the alias first."
        return [
            Offer("It sticks", move(give_alias, prompt.who, namer, alias, reason), refusal=blank)
        ]


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    give = Offer("Give them an alias…", move(ask_once, GiveAlias.id, who=character.id))
    return offers if NAMING.get(character) and character.alias else [*offers, give]


@RULES.amend(character_facts)
def _story(facts: list[Fact], game: Game, character: Character) -> list[Fact]:
    if not (character.alias and (naming := NAMING.get(character))):
        return facts
    story = f"From {naming.namer or 'a friend'}"
    return [*facts, Fact("Alias", f"{story}: {naming.reason}" if naming.reason else story)]


VARIANT = with_reference(
    Variant(
        id=ID,
        name="Friendly aliases",
        summary="As the last step of making a character, another player gives them their alias.",
        group="Load and creation",
        rules=(RULES,),
    ),
    RuleEntry(
        "Friendly aliases",
        "Starting out",
        "Nobody names themself. Once a character is made, their player presents them to the "
        "table, and asks someone else for an alias and the story behind it.",
        ids=("HOUSE-11",),
    ),
)
