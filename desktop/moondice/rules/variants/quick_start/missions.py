"""A score done for a faction, which its enemies resent (QS-8).

A faction has one part in a payoff, so each list leaves out those that have been named.
"""

from dataclasses import replace

from moondice.rules.core.aftermath.payoff import Payoff, take_payoff
from moondice.rules.core.crew.factions import shift_status
from moondice.rules.engine.controls import Control, Pick, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import prompt_controls
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Prompt

RULES = Rules()

# The settings in which any payoff names a faction.
_USUAL_PARTS = ("hurt", "aided")


def _keys(place: int) -> tuple[str, str]:
    """The settings for an enemy, counted from 0: who it is, and how much it minds."""
    suffix = f" {place + 1}" if place else ""
    return f"enemy{suffix}", f"enmity{suffix}"


def _enemies(prompt: Prompt) -> list[Id]:
    """Those named so far. None hears of a quiet mission."""
    enemies: list[Id] = []
    while not prompt.on("secret") and (enemy := prompt.text(_keys(len(enemies))[0])):
        enemies.append(enemy)
    return enemies


def _without(control: Control, patron: Id) -> Control:
    if not (isinstance(control, Pick) and control.key in _USUAL_PARTS):
        return control
    return replace(
        control, options={id: one for id, one in control.options.items() if id != patron}
    )


def _enemy_controls(prompt: Prompt, factions: dict[Id, str]) -> list[Control]:
    """A line for each enemy, and one more while any faction is left to name."""
    taken = {prompt.text(part) for part in ("patron", *_USUAL_PARTS)}
    controls: list[Control] = []
    for place, enemy in enumerate([*_enemies(prompt), ""]):
        who, how_much = _keys(place)
        left = {id: name for id, name in factions.items() if id not in taken}
        if left or enemy:
            options = {"": "No other enemy minds", **left}
            controls.append(
                Pick(who, "Another" if place else "Nobody", options, menu=True, row="Enemy")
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
    if not (patron := prompt.text("patron")):
        return [*controls, pick]
    enemies = [] if prompt.on("secret") else _enemy_controls(prompt, factions)
    return [*(_without(one, patron) for one in controls), pick, *enemies]


@RULES.after(take_payoff)
def _mission_done(draft: Draft, prompt: Prompt, abandoned: bool) -> None:
    if prompt.on("patron") and not abandoned:
        shift_status(draft, prompt.text("patron"), 1)
        for place, enemy in enumerate(_enemies(prompt)):
            shift_status(draft, enemy, -prompt.number(_keys(place)[1]))
