"""No pain, no gain: harm heals by being played (HOUSE-12, HOUSE-13)."""

from typing import Annotated

from moondice.rules.choices import Choice
from moondice.rules.core.character.harm import FATAL, interrupt_healing
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.downtime.healing import UNTREATED, ease_harm, heal, healers, healing_boxes
from moondice.rules.core.downtime.vice import indulge
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.perks import bonus, perk_summary
from moondice.rules.core.rolls.action import ActionRoll, ActionSettings
from moondice.rules.engine.additions import Badge, character_badges, character_offers
from moondice.rules.engine.controls import Control, Offer, Pick
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.roll_kind import kind_of_roll, next_steps
from moondice.rules.engine.settings import CommonSettings, Settings
from moondice.rules.engine.variant import Variant, VariantState
from moondice.rules.engine.waiting import find_result
from moondice.rules.frozen import Frozen, Id, Natural, clamp, whole
from moondice.rules.model.actions import ACTIONS, XP_TRACKS, attribute_of
from moondice.rules.model.character import Character, Harm
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.model.perk import Perk
from moondice.rules.words import capital

RULES = Rules()

ID = "pain-clock"
SIZE = 6


class Pain(Frozen):
    """A character's pain clock."""

    filled: Annotated[int, whole(0, SIZE)] = 0


PAIN = VariantState(ID, Pain)


def _always_filled(game: Game, character: Character) -> int:
    """Each segment that an ability such as Vigorous takes off the healing clock stays filled."""
    return clamp(-bonus(game, "healing_boxes", character), 0, SIZE - 1)


def pain_of(game: Game, character: Character) -> int:
    return max(PAIN.of(character).filled, _always_filled(game, character))


@move_kind
def set_pain(draft: Draft, who: Id, filled: int) -> None:
    character = draft.character(who)
    old, filled = pain_of(draft, character), clamp(filled, _always_filled(draft, character), SIZE)
    if filled != old:
        draft.put(PAIN.set(character, Pain(filled=filled)))
        draft.say(f"{character.name}: pain {old} → {filled} of {SIZE}", character)


def _playable(character: Character) -> list[Harm]:
    """The harm that can be brought into play, worst first."""
    return sorted((one for one in character.harm if one.level < FATAL), key=lambda one: -one.level)


@move_kind
def invoke(draft: Draft, who: Id, harm: Harm, track: str) -> None:
    draft.name(f"{draft.name_of(who)} brings {harm.name or 'their harm'} into play")
    mark_xp(draft, who, track, 1)
    set_pain(draft, who, pain_of(draft, draft.character(who)) + harm.level)


class InvokeHarmSettings(CommonSettings):
    """The harm that is played, and the attribute that it bears on."""

    harm: Natural = 0  # an index into `_playable`
    attribute: str = ""  # empty unless a roll brought it into play


@RULES.prompt
class InvokeHarm(PromptKind):
    """Asks which harm a character brings into play, and where the xp goes (HOUSE-12)."""

    id = "invoke harm"
    settings = InvokeHarmSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} brings a harm into play"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "1 xp, for the playbook or the attribute that it bears on, and pain by its level."

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not _playable(game.character(prompt.who))

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        harms = enumerate(_playable(game.character(prompt.who)))
        options = {str(n): f"{one.level} · {one.name or 'Harm'}" for n, one in harms}
        return [Pick("harm", "Harm", options, row="Harm", for_player=True)]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = InvokeHarmSettings.of(prompt)
        harm = _playable(game.character(prompt.who))[settings.harm]
        related = settings.attribute
        return [
            Offer(f"{capital(track)} xp", move(invoke, prompt.who, harm, track))
            for track in (("playbook", related) if related else XP_TRACKS)
        ]


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    invoking = Offer(
        "Bring a harm into play…", move(ask_once, InvokeHarm.id, who=character.id), by=character.id
    )
    return [invoking, *offers] if _playable(character) else offers


@RULES.settings(ActionRoll)
class HarmInvokedSettings(Settings):
    """Marks a result whose harm has given its pain and xp."""

    harm_invoked: bool = False


@move_kind
def _invoke_from_roll(draft: Draft, serial: int, harm: int) -> None:
    roll = draft.put(find_result(draft, serial).set(harm_invoked=True))
    ask_once(draft, InvokeHarm.id, who=roll.who, harm=str(harm), attribute=attribute_of(roll.trait))


@RULES.amend(next_steps)
def _offer_pain_after_a_roll(
    offers: list[Offer], game: Game, roll: Roll, choice: Choice
) -> list[Offer]:
    """A harm that hampered an action has been brought into play."""
    character = game.campaign.characters.get(roll.who)
    if character is None or roll.trait not in ACTIONS:
        return offers
    is_action = isinstance(kind_of_roll(game, roll), ActionRoll)
    if not is_action or HarmInvokedSettings.of(roll).harm_invoked:
        return offers
    action = ActionSettings.of(roll)
    hampered = {1: action.harm_1, 2: action.harm_2, 3: action.push_act}
    eased = bonus(game, "harm_tolerance", character)
    for index, harm in enumerate(_playable(character)):
        if hampered.get(harm.level - eased):
            invoke = move(_invoke_from_roll, roll.serial, index)
            return [*offers, Offer("Mark pain and xp…", invoke, by=roll.who)]
    return offers


@RULES.amend(character_badges)
def _badge(badges: list[Badge], game: Game, character: Character) -> list[Badge]:
    filled = pain_of(game, character)
    detail = "vice will heal" if filled == SIZE else ""
    badge = Badge("Pain", detail, filled, SIZE, lambda to: move(set_pain, character.id, to))
    return [*badges, badge]


@RULES.amend(perk_summary)
def _summary(summary: str, game: Game, perk: Perk) -> str:
    kept = -sum(one.amount for one in perk.bonuses if one.to == "healing_boxes")
    if kept <= 0:
        return summary
    if perk.name == "Vigorous":
        return "One segment of your pain clock stays filled, and treating you gets +1d."
    return f"{summary} With the pain clock, it keeps {kept} filled.".strip()


@RULES.replace(healing_boxes)
def _no_healing_clock(game: Game, character: Character) -> int:
    return 0


@RULES.replace(interrupt_healing)
def _new_harm_leaves_pain_alone(draft: Draft, who: Id) -> None:
    pass


@RULES.amend(healers)
def _nobody_toughs_it_out(known: dict[str, str], game: Game, patient: Character) -> dict[str, str]:
    return {id: name for id, name in known.items() if id != UNTREATED}


@RULES.replace(heal)
def _treat(draft: Draft, who: Id, ticks: int) -> None:
    character = draft.character(who)
    filled = pain_of(draft, character) + ticks
    while filled >= SIZE:
        ease_harm(draft, who)
        filled += _always_filled(draft, character) - SIZE
    set_pain(draft, who, filled)


@RULES.after(indulge)
def _vice_heals(draft: Draft, who: Id, amount: int) -> None:
    if pain_of(draft, draft.character(who)) == SIZE:
        heal(draft, who, 0)


def _switched_on(draft: Draft) -> None:
    """Turn ticks of healing into pain, added to any pain kept from when this was last on."""
    for character in draft.campaign.characters.values():
        if character.healing:
            filled = min(SIZE, pain_of(draft, character) + character.healing)
            draft.put(PAIN.set(character.but(healing=0), Pain(filled=filled)))
            draft.say(f"{character.name}: healing {character.healing} → pain {filled} of {SIZE}")


def _switching_off(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        filled, size = pain_of(draft, character), healing_boxes.published(draft, character)
        if ticks := min(filled - _always_filled(draft, character), size - 1):
            draft.put(PAIN.set(character.but(healing=ticks), Pain(filled=filled - ticks)))
            spare = filled - ticks - _always_filled(draft, character)
            rest = f"; the other {spare} stay on record" if spare else ""
            draft.say(f"{character.name}: pain {filled} → healing {ticks} of {size}{rest}")


VARIANT = with_reference(
    Variant(
        id=ID,
        name="No pain, no gain",
        summary="Playing up a harm earns xp and fills a pain clock. Once it is full, vice heals.",
        group="Recovery",
        rules=(RULES,),
        excludes=("harm-stack",),
        switched_on=_switched_on,
        switching_off=_switching_off,
    ),
    RuleEntry(
        "The pain clock",
        "Consequences",
        "Bringing a harm into play gives 1 xp, in the playbook or the related attribute, and "
        "marks its level on a pain clock of 6. New harm leaves the clock alone.",
        ids=("HOUSE-12",),
        phases=("score",),
    ),
    RuleEntry(
        "Healing through pain",
        "Downtime",
        "With the pain clock full, indulging also drops every harm a level, and empties the clock. "
        "A healer’s roll marks 1, 2, 3 or 5 segments; if that fills it, harm drops at once and "
        "spare ticks carry over. Nobody toughs it out. Vigorous keeps one segment filled.",
        ids=("HOUSE-13",),
        phases=("downtime",),
    ),
    replaces=("CORE-REC-1", "CORE-REC-2"),
)
