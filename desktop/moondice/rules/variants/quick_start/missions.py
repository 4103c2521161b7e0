"""A score done for a faction, which its enemies resent (QS-8).

A faction is only one of patron, enemy, hurt and aided, so each list omits those already chosen.
"""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from moondice.rules.core.aftermath.payoff import Payoff, PayoffSettings, take_payoff
from moondice.rules.core.crew.factions import shift_status
from moondice.rules.engine.controls import Control, Pick, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import prompt_controls
from moondice.rules.engine.settings import Prefixed, Settings
from moondice.rules.frozen import Id, Natural
from moondice.rules.model.pending import Prompt

RULES = Rules()

# The settings in which any payoff names a faction.
_PAYOFF_FACTIONS = ("hurt", "aided")


@RULES.settings(Payoff)
class MissionSettings(Settings):
    """The faction for which a score was done, and each enemy of theirs that minds.

    Enemies are stored as "enemy", "enemy 2" and so on, and the status that each costs as "enmity",
    "enmity 2" and so on.
    """

    patron: Id = ""
    enemies: Annotated[dict[str, Id], Prefixed("enemy")] = Field(default_factory=dict)
    enmities: Annotated[dict[str, Natural], Prefixed("enmity")] = Field(default_factory=dict)


def _suffix(index: int) -> str:
    """The ending of the setting keys for the enemy at this index: "", " 2", " 3" and so on."""
    return f" {index + 1}" if index else ""


def _enemies(prompt: Prompt) -> list[Id]:
    """The enemies chosen so far; none if the score was kept quiet."""
    chosen = {} if PayoffSettings.of(prompt).secret else MissionSettings.of(prompt).enemies
    enemies: list[Id] = []
    while enemy := chosen.get(_suffix(len(enemies))):
        enemies.append(enemy)
    return enemies


def _without(control: Control, patron: Id) -> Control:
    if not (isinstance(control, Pick) and control.key in _PAYOFF_FACTIONS):
        return control
    return replace(
        control, options={id: one for id, one in control.options.items() if id != patron}
    )


def _enemy_controls(prompt: Prompt, factions: dict[Id, str]) -> list[Control]:
    """A line for each enemy, and one more while any faction is left to name."""
    payoff = PayoffSettings.of(prompt)
    taken = {MissionSettings.of(prompt).patron, payoff.hurt, payoff.aided}
    controls: list[Control] = []
    for index, enemy in enumerate([*_enemies(prompt), ""]):
        who, how_much = f"enemy{_suffix(index)}", f"enmity{_suffix(index)}"
        left = {id: name for id, name in factions.items() if id not in taken}
        if left or enemy:
            options = {"": "No other enemy minds", **left}
            controls.append(
                Pick(who, "Another" if index else "Nobody", options, menu=True, row="Enemy")
            )
        if enemy:
            controls.append(Pick(how_much, "Status", {"1": "−1", "2": "−2"}, row="Enemy"))
        taken.add(enemy)
    return controls


@RULES.amend(prompt_controls)
def _mission(controls: list[Control], game: Game, prompt: Prompt) -> list[Control]:
    if prompt.kind != Payoff.id or not game.campaign.factions:
        return controls
    factions, hint = named(game.campaign.factions.values()), "+1 with them, however quiet it was"
    patrons = {"": "No mission", **factions}
    pick = Pick("patron", "No mission", patrons, menu=True, row="For", hint=hint)
    if not (patron := MissionSettings.of(prompt).patron):
        return [*controls, pick]
    enemies = [] if PayoffSettings.of(prompt).secret else _enemy_controls(prompt, factions)
    return [*(_without(one, patron) for one in controls), pick, *enemies]


@RULES.after(take_payoff)
def _mission_done(draft: Draft, prompt: Prompt, abandoned: bool) -> None:
    mission = MissionSettings.of(prompt)
    if mission.patron and not abandoned:
        shift_status(draft, mission.patron, 1)
        for index, enemy in enumerate(_enemies(prompt)):
            shift_status(draft, enemy, -mission.enmities.get(_suffix(index), 0))
