"""A consequence waits until it is accepted, resisted, met with armor or taken by a protector.

CORE-ACT-8, CORE-RES-1, CORE-TEAM-3. Its prompt holds `sort`, `level` and `name`. Lessening it
takes levels off, and at 0 it is gone. A cohort can face one too, but cannot resist.
"""

from moondice.rules.choices import Choice
from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.clocks.progress import tick_clock
from moondice.rules.core.crew.cohorts import cohort_armor, set_cohort_harm
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.owed import Owed
from moondice.rules.engine.controls import Control, Offer, Pick
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.roll_kind import resolve_roll, roll_controls
from moondice.rules.engine.rolling import open_roll
from moondice.rules.frozen import Id
from moondice.rules.model.cohort import Cohort
from moondice.rules.model.pending import Prompt, Roll, Setting
from moondice.rules.words import count

RULES = Rules()

CONSEQUENCE = "consequence"
SEVERITIES = {1: "minor", 2: "standard", 3: "serious"}


@move_kind
def threaten(draft: Draft, /, who: Id, sort: str, level: int = 1, **more: Setting) -> Prompt:
    """`sort` is harm, complication, heat, less effect, worse position or lost chance."""
    prompt = ask(draft, CONSEQUENCE, who=who, sort=sort, level=level, **more)
    draft.say(f"{draft.name_of(who)} faces {describe(draft, prompt)}", secret=prompt.on("private"))
    return prompt


def describe(game: Game, prompt: Prompt) -> str:
    """In words that players may see: a secret clock goes unnamed."""
    level, sort = prompt.number("level"), prompt.text("sort")
    words = {
        "harm": f"level {level} harm",
        "complication": f"a {SEVERITIES.get(level, 'serious')} complication",
        "heat": f"+{level} heat",
        "worse position": "a worse position",
        "lost chance": "a lost chance",
    }.get(sort, sort)
    clock = game.campaign.clocks.get(prompt.text("clock"))
    if sort == "complication" and clock and not clock.is_secret:
        words += f" ({count(level, 'tick')} on {clock.name})"
    return f"{words}: {prompt.text('name')}" if prompt.text("name") else words


def consequence_of(game: Game, roll: Roll) -> Prompt | None:
    """What this roll resists, if anything."""
    prompts = (game.campaign.prompts.get(id) for id in roll.about)
    return next((one for one in prompts if one and one.kind == CONSEQUENCE), None)


@move_point
def accept(draft: Draft, prompt: Prompt) -> None:
    draft.remove(prompt.id)
    if prompt.text("sort") != "harm":  # which announces itself
        draft.name(
            f"{draft.name_of(prompt.who)} takes {describe(draft, prompt)}", prompt.on("private")
        )
    level = prompt.number("level")
    match prompt.text("sort"):
        case "harm" if cohort := draft.campaign.cohorts.get(prompt.who):
            # It has one track and no rows, so lesser harm still takes it a step on (CORE-COH-3).
            set_cohort_harm(draft, cohort.id, max(level, cohort.harm + 1))
        case "harm":
            take_harm(draft, prompt.who, level, prompt.text("name"))
        case "heat":
            add_heat(draft, level)
        case "complication" if prompt.on("clock"):
            tick_clock(draft, prompt.text("clock"), level)
        case "less effect":
            _settle_effect(draft, prompt, "ticks_if_taken")
            if (last := draft.campaign.last) and last.on("awaits_effect"):
                draft.put(last.set(less_effect=last.number("less_effect") + 1))
        case "worse position":
            positions = {**draft.table.next_position, prompt.who: prompt.text("position")}
            draft.put(draft.table.but(next_position=positions))
            draft.say(f"{draft.name_of(prompt.who)} acts next from a worse position")


def lessen(draft: Draft, prompt: Prompt, levels: int) -> Prompt | None:
    """Take levels off a consequence, and give what is left of it."""
    left = prompt.number("level") - levels
    if left > 0:
        prompt = draft.put(prompt.set(level=left))
        draft.say(f"Reduced to {describe(draft, prompt)}")
        return prompt
    draft.say(f"{draft.name_of(prompt.who)} avoids {describe(draft, prompt)}")
    draft.remove(prompt.id)
    _settle_effect(draft, prompt, "ticks_if_avoided")
    return None


def _settle_effect(draft: Draft, prompt: Prompt, ticks: str) -> None:
    if prompt.on("clock") and prompt.number(ticks):
        tick_clock(draft, prompt.text("clock"), prompt.number(ticks))


@point
def resist_offers(game: Game, prompt: Prompt) -> list[Offer]:
    """A character's rolls against a consequence. Any roll opened about it counts as resisting."""
    told = {key: prompt.on(key) for key in ("protecting", "private")}
    usual = "prowess" if prompt.text("sort") == "harm" else "insight"
    resist = move(open_roll, "resistance", prompt.id, who=prompt.who, trait=usual, **told)
    return [Offer("Resist", resist, keeps=True, hint="It always works, and costs stress")]


@point
def armor_offers(game: Game, prompt: Prompt) -> list[Offer]:
    """What a character can spend against a consequence with no roll."""
    return []


@move_kind
def _use_cohort_armor(draft: Draft, prompt: Prompt) -> None:
    cohort = draft.find(prompt.who, Cohort)
    draft.put(cohort.but(armor_used=cohort.armor_used + 1))
    draft.say(f"{cohort.name}: armor used")
    lessen(draft, prompt, 1)


def _defences(game: Game, prompt: Prompt) -> list[Offer]:
    if cohort := game.campaign.cohorts.get(prompt.who):
        if prompt.text("sort") != "harm" or cohort.armor_used >= cohort_armor(game, cohort):
            return []
        return [Offer("Armor", move(_use_cohort_armor, prompt), keeps=True, hint="One level less")]
    rolls = [] if prompt.on("resisted") else resist_offers(game, prompt)
    return [*rolls, *armor_offers(game, prompt)]


@move_kind
def _protect(draft: Draft, id: Id, protector: Id) -> None:
    prompt = draft.find(id, Prompt)
    draft.put(prompt.set(who=protector, protecting=True))
    for roll in draft.campaign.open_rolls:
        if id in roll.about:
            draft.remove(roll.id)  # it is no longer theirs to resist
    draft.say(f"{draft.name_of(protector)} protects {draft.name_of(prompt.who)}")


@RULES.prompt
class Consequence(Owed):
    id = CONSEQUENCE
    for_player = True
    waiver = "The GM withdraws it"

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} faces {describe(game, prompt)}"

    def public(self, game: Game, prompt: Prompt) -> bool:
        return not prompt.on("private")

    def waived(self, draft: Draft, prompt: Prompt) -> None:
        draft.name(
            f"{draft.name_of(prompt.who)} is spared {describe(draft, prompt)}", prompt.is_secret
        )
        _settle_effect(draft, prompt, "ticks_if_avoided")

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        offers = [Offer("Accept", move(accept, prompt)), *_defences(game, prompt)]
        if not prompt.on("resisted"):
            offers += [
                Offer(
                    f"{one.name} protects", move(_protect, prompt.id, one.id), keeps=True, by=one.id
                )
                for one in game.at_table
                if one.id != prompt.who and not one.out_of_scene
            ]
        return offers


@RULES.amend(roll_controls)
def _ruling(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    prompt = consequence_of(game, roll)
    if prompt is None or prompt.number("level") < 2:
        return controls
    rulings = {"reduced": "Reduced", "avoided": "Avoided"}
    return [Pick("ruling", "It is", rulings, row="It is"), *controls]


@RULES.after(resolve_roll)
def _resisted(draft: Draft, roll: Roll, choice: Choice) -> None:
    if prompt := consequence_of(draft, roll):
        levels = prompt.number("level") if roll.text("ruling") == "avoided" else 1
        left = lessen(draft, prompt.set(resisted=True), levels)
        # What is left waits only while there is armor to try.
        if left and not armor_offers(draft, left):
            accept(draft, left)
