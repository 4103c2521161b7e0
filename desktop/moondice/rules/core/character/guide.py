"""The guide to a new character as a prompt, for a player in their own seat (CORE-NEW-1)."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from moondice.rules.content import content
from moondice.rules.core.character import creation
from moondice.rules.core.character.abilities import CrewDot
from moondice.rules.core.character.creation import HINTS, STARTING_CAP, Concept, GuideStage
from moondice.rules.core.crew.npcs import add_npc, same_name
from moondice.rules.core.owed import BY_HAND, Owed
from moondice.rules.core.perks import perk_summary
from moondice.rules.core.table.edits import add_character
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle, Words
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import ask, waiting
from moondice.rules.engine.settings import CommonSettings, Prefixed
from moondice.rules.frozen import Id, Natural, clamp
from moondice.rules.model.actions import ATTRIBUTES
from moondice.rules.model.pending import Prompt, Setting
from moondice.rules.words import capital

RULES = Rules()

_PLAYBOOK, _ABILITY = "Playbook", "Ability"
_ANSWER, _DOTS, _LISTED, _WRITTEN = "answer ", "dots ", "listed ", "written "


class GuideSettings(CommonSettings):
    """The choices made so far, and the stage that has been reached."""

    stage: Natural = 0
    playbook: str | None = None  # empty for the blank playbook; None until one has been picked
    ability: str = ""  # the chosen ability's name
    ratings: Annotated[dict[str, Natural], Prefixed(_DOTS)] = Field(default_factory=dict)
    listed: Annotated[dict[str, str], Prefixed(_LISTED)] = Field(default_factory=dict)
    written: Annotated[dict[str, str], Prefixed(_WRITTEN)] = Field(default_factory=dict)
    answers: Annotated[dict[str, Setting], Prefixed(_ANSWER)] = Field(default_factory=dict)


@move_kind
def begin_character(draft: Draft, name: str) -> Id:
    """A blank sheet, and the guide that fills it in."""
    who = add_character(draft, name).id
    ask(draft, GuidePrompt.id, who=who)
    return who


def _concept(game: Game, prompt: Prompt) -> Concept:
    settings, packs = GuideSettings.of(prompt), content(game)
    playbook = settings.playbook if settings.playbook in packs.playbooks else ""
    preset = creation.playbook_of(game, playbook or "").actions
    own = {key: text.strip() for key, text in settings.written.items() if text.strip()}
    abilities = packs.playbook_abilities(playbook or "") if settings.ability else []
    return Concept(
        playbook=playbook or "",
        dots={one: max(0, dots - preset.get(one, 0)) for one, dots in settings.ratings.items()},
        ability=next((one for one in abilities if one.name == settings.ability), None),
        answers=settings.answers,
    ).but(**{"name": game.name_of(prompt.who), **settings.listed, **own})


def _line(key: str, default: str = "") -> Control:
    return Words(_WRITTEN + key, capital(key), default, hint=HINTS[key])


def _listed_or_written(game: Game, key: str) -> list[Control]:
    if not (words := content(game).words(key + "s")):
        return [_line(key)]
    options = {"": "Not chosen", **{one: one for one in words}}
    return [
        Pick(_LISTED + key, capital(key), options, menu=True, hint=HINTS[key]),
        Words(_WRITTEN + key, f"Or a {key} in your own words"),
    ]


def _dots(game: Game, concept: Concept) -> list[Control]:
    """Nobody can place more than the rules give. The GM can add to the sheet afterwards."""
    preset = creation.playbook_of(game, concept.playbook).actions
    ratings, left = creation.starting_actions(game, concept), creation.dots_left(concept)
    controls: list[Control] = []
    for attribute, actions in ATTRIBUTES.items():
        for action in actions:
            low = preset.get(action, 0)
            high = clamp(ratings.get(action, 0) + left, low, max(low, STARTING_CAP))
            row = capital(attribute)
            controls.append(Count(_DOTS + action, capital(action), low, high, low, row=row))
    return controls


def _among_answers(control: Control) -> Control:
    """A variant's control, with its keys prefixed so that they cannot clash with the guide's."""
    if isinstance(control, Toggle):
        control = replace(control, excludes=tuple(_ANSWER + key for key in control.excludes))
    return replace(control, key=_ANSWER + control.key)


def _stages(game: Game, prompt: Prompt) -> list[GuideStage]:
    def work_out() -> list[GuideStage]:
        concept = _concept(game, prompt)
        roots = (*_listed_or_written(game, "heritage"), *_listed_or_written(game, "background"))
        dots = "Add a dot for their heritage, one for their background, and the rest freely."
        advice = creation.dot_advice(game, concept) or "Every dot is placed."
        vice = (*_listed_or_written(game, "vice"), _line("purveyor"))
        alias = [_line("alias")] if creation.asks_for_alias(game) else []
        names = (_line("name", game.name_of(prompt.who)), *alias, _line("look"), _line("player"))
        # Hide the blank sheet from the variants' stages, since the window's guide has none yet.
        unmade = Game(game.campaign.replacing({prompt.who: None}), game.rulebook)
        return [
            GuideStage(_PLAYBOOK, "What kind of scoundrel are they?"),
            GuideStage("Roots", "Where do they come from?", roots),
            GuideStage("Actions", f"{dots} {advice}", tuple(_dots(game, concept))),
            GuideStage(_ABILITY, "Pick one. If in doubt, take the first."),
            GuideStage("Ties", "Who matters to them?", (_line("friend"), _line("rival"))),
            GuideStage("Vice", "What do they crave?", vice),
            GuideStage("Name", "And who are they?", names),
            *(
                replace(one, controls=tuple(map(_among_answers, one.controls)))
                for one in creation.extra_stages(unmade, concept)
            ),
        ]

    return game.remembered(("guide", *prompt.settings.items()), work_out)


def _stage_index(game: Game, prompt: Prompt) -> int:
    """Capped at the last stage, since a variant's stage may have gone after it was reached."""
    return min(GuideSettings.of(prompt).stage, len(_stages(game, prompt)) - 1)


def _stage(game: Game, prompt: Prompt) -> GuideStage:
    return _stages(game, prompt)[_stage_index(game, prompt)]


def _heading(game: Game, prompt: Prompt) -> str:
    step = f"{_stage_index(game, prompt) + 1} of {len(_stages(game, prompt))}"
    return f"{_stage(game, prompt).title}, {step}"


@move_kind
def _turn(draft: Draft, prompt: Prompt, by: int) -> None:
    """`prompt` holds whatever the GM has entered in this stage, so that is stored too."""
    draft.put(prompt.set(stage=_stage_index(draft, prompt) + by))


@move_kind
def _pick_playbook(draft: Draft, prompt: Prompt, name: str) -> None:
    if name != GuideSettings.of(prompt).playbook:
        kept = {key: one for key, one in prompt.settings.items() if not key.startswith(_DOTS)}
        prompt = prompt.but(settings=kept).set(playbook=name, ability="")
    _turn(draft, prompt, 1)


def _avoid_hidden_namesake(draft: Draft, name: str) -> None:
    """Add an NPC if only hidden ones have this name: a tie to “someone” would give them away."""
    namesakes = [one for one in draft.campaign.npcs.values() if same_name(one.name, name)]
    if namesakes and all(one.hidden for one in namesakes):
        add_npc(draft, name)
        draft.say(f"{name} has the name of someone hidden, and is kept apart", secret=True)


@move_kind
def _finish(draft: Draft, prompt: Prompt) -> None:
    concept = _concept(draft, prompt)
    draft.name(f"{concept.name} is ready to play")
    draft.put(draft.character(prompt.who).but(name=concept.name))
    for name in (concept.friend, concept.rival):
        _avoid_hidden_namesake(draft, name)
    for other in waiting(draft):
        if (other.kind, other.who) == (CrewDot.id, prompt.who):
            draft.remove(other.id)  # the crew was founded meanwhile, and `fill_sheet` asks again
    creation.fill_sheet(draft, prompt.who, concept)


@RULES.prompt
class GuidePrompt(Owed):
    """Leads a player from a playbook to a name, a few questions at a time."""

    id = "new character"
    settings = GuideSettings
    for_player = True
    on_screen = False
    waiver = BY_HAND

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)}: {_heading(game, prompt)}"

    def to_its_player(self, game: Game, prompt: Prompt) -> tuple[str, str]:
        return _heading(game, prompt), self.text(game, prompt)

    def text(self, game: Game, prompt: Prompt) -> str:
        return _stage(game, prompt).text

    def stale(self, game: Game, prompt: Prompt) -> bool:
        """Once the GM has given the sheet a playbook, it is being written by hand."""
        return bool(game.character(prompt.who).playbook)

    def waived(self, draft: Draft, prompt: Prompt) -> None:
        draft.say(f"{draft.name_of(prompt.who)}’s sheet is left to be written in by hand")
        creation.set_playbook(draft, prompt.who, "")

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [replace(one, for_player=True) for one in _stage(game, prompt).controls]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings, title = GuideSettings.of(prompt), _stage(game, prompt).title
        if title == _PLAYBOOK:
            return [
                Offer(
                    name or "Blank",
                    move(_pick_playbook, prompt, name),
                    hint=words,
                    keeps=True,
                    chosen=name == settings.playbook,
                )
                for name, words in creation.playbook_choices(game).items()
            ]
        back = Offer("Back", move(_turn, prompt, -1), keeps=True)
        playbook = _concept(game, prompt).playbook
        if title == _ABILITY and (perks := content(game).playbook_abilities(playbook)):
            abilities = (
                Offer(
                    one.name,
                    move(_turn, prompt.set(ability=one.name), 1),
                    hint=perk_summary(game, one),
                    keeps=True,
                    chosen=one.name == settings.ability,
                )
                for one in perks
            )
            return [*abilities, back]
        if _stage_index(game, prompt) == len(_stages(game, prompt)) - 1:
            advice = creation.dot_advice(game, _concept(game, prompt))
            hint = advice and f"{advice} You can still go back to Actions."
            return [Offer("Finish", move(_finish, prompt), hint, leads=True), back]
        return [Offer("Next", move(_turn, prompt, 1), keeps=True, leads=True), back]
