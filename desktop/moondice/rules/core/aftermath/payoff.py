"""Payoff and heat (CORE-PAY-1 to CORE-PAY-3, CORE-HEAT-1)."""

from moondice.rules.core.character.coin import gain_coin
from moondice.rules.core.checklist import Step, checklist
from moondice.rules.core.clocks import add_clock, fill_clock, live_clocks, tick_clock
from moondice.rules.core.crew.factions import at_war, shift_status
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.crew.rep import crew_tier, gain_rep, rep_gained
from moondice.rules.core.perks import bonus_on, bonuses_on, perk_toggles
from moondice.rules.core.scenes import begin_score, close_step, note_news
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle, named
from moondice.rules.engine.game import Draft, Game, move
from moondice.rules.engine.plugs import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.frozen import Id
from moondice.rules.sheets.clock import Clock
from moondice.rules.sheets.crew import CREW
from moondice.rules.sheets.pending import Prompt
from moondice.rules.words import capital, signed

RULES = Rules()

HAULS = {"minor": 2, "small": 4, "standard": 6, "big": 8, "major": 10}
EXPOSURES = {"quiet": 0, "contained": 2, "loud": 4, "wild": 6}
PATIENCE = "Patience over the tithe"

# The parts of a sum, each with its reason.
Parts = list[tuple[str, int]]


def _itemised(parts: Parts) -> str:
    return capital(", ".join(f"{why} {signed(amount)}" for why, amount in parts))


def _priced(prices: dict[str, int]) -> dict[str, str]:
    return {name: f"{capital(name)} {price}" for name, price in prices.items()}


@point
def payoff_coin(game: Game, prompt: Prompt) -> int:
    """Before any tithe."""
    coin = HAULS[prompt.text("haul")] + prompt.number("more") + bonus_on(game, prompt, "coin")
    return max(0, coin)


@point
def payoff_rep(game: Game, prompt: Prompt) -> int:
    rep = max(0, 2 + prompt.number("tier") - crew_tier(game))
    if prompt.on("secret"):
        rep = -(-rep // 2) if bonus_on(game, prompt, "quiet_rep") else 0
    return max(0, rep + bonus_on(game, prompt, "rep"))


def _tithe(game: Game, prompt: Prompt) -> int:
    paid = prompt.on("boss") and not prompt.on("skip_tithe")
    return min(crew_tier(game) + 1, payoff_coin(game, prompt)) if paid else 0


def _skip_tithe(draft: Draft, boss: Id) -> None:
    clocks = (one for one in live_clocks(draft) if (one.owner, one.name) == (boss, PATIENCE))
    clock = next(clocks, None) or add_clock(draft, PATIENCE, owner=boss, visibility="hidden")
    draft.say(f"No tithe for {draft.name_of(boss)}")
    tick_clock(draft, clock.id, 1)
    if draft.find(clock.id, Clock).full:
        shift_status(draft, boss, -1)
        fill_clock(draft, clock.id, 0)


@point
def take_payoff(draft: Draft, prompt: Prompt, abandoned: bool) -> None:
    coin, rep, tithe = payoff_coin(draft, prompt), payoff_rep(draft, prompt), _tithe(draft, prompt)
    summary = "nothing" if abandoned else f"{coin - tithe} coin and {rep_gained(draft, rep)} rep"
    draft.name(f"Payoff: {summary}")
    _tick_off(draft, prompt, capital(summary))
    note_news(draft, f"The payoff was {summary}")
    if not abandoned:
        draft.put(draft.table.but(boss=prompt.text("boss") or None))
        gain_rep(draft, rep)
        if tithe:
            draft.say(f"{draft.name_of(prompt.text('boss'))}: a tithe of {tithe} coin")
        elif prompt.on("boss"):
            _skip_tithe(draft, prompt.text("boss"))
        gain_coin(draft, CREW, coin - tithe)
    if not prompt.on("secret"):
        for key, by in (("hurt", -prompt.number("grudge")), ("aided", 1)):
            if prompt.on(key):
                shift_status(draft, prompt.text(key), by)
    if prompt.on("late"):
        ask_once(draft, Heat.id, late=True)
    elif not draft.table.done("score", Heat.id):
        ask_once(draft, Heat.id)


def _tick_off(draft: Draft, prompt: Prompt, note: str) -> None:
    if not prompt.on("late"):
        close_step(draft, prompt.kind, note)


@RULES.after(begin_score)
def _left_over(draft: Draft) -> None:
    """A payoff or heat that waits until the next job is still the last one's."""
    for prompt in list(draft.campaign.prompts.values()):
        if prompt.kind in (Payoff.id, Heat.id):
            draft.put(prompt.set(late=True))


@RULES.prompt
class Payoff(PromptKind):
    id = "payoff"

    def title(self, game: Game, prompt: Prompt) -> str:
        return "Payoff"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        factions, table = game.campaign.factions, game.table
        target = factions.get(table.score.target or "")
        controls: list[Control] = [
            Pick("haul", "Coin", _priced(HAULS), "standard", row="Coin"),
            Count("more", "More or less", -10, 40, row="Coin", folded=True),
            Count("tier", "Target’s Tier", 0, 6, target.tier if target else 0, row="Rep"),
            Toggle("secret", "Wholly secret", row="Rep", hint="No rep, and no change of status"),
        ]
        if factions:
            names = named(factions.values())
            if not prompt.on("secret"):
                hurt = {"": "Nobody hurt", **names}
                controls.append(Pick("hurt", "Nobody", hurt, table.score.target, True, row="Hurt"))
                if prompt.on("hurt"):
                    controls.append(Pick("grudge", "Status", {"1": "−1", "2": "−2"}, row="Hurt"))
                aided = {"": "Nobody aided", **names}
                controls.append(Pick("aided", "Nobody", aided, menu=True, row="Aided", hint="+1"))
            owed = {"": "None owed", **names}
            controls.append(Pick("boss", "None owed", owed, table.boss, True, row="Tithe"))
            controls += [Toggle("skip_tithe", "Skip it", row="Tithe")] * prompt.on("boss")
        return [*controls, *perk_toggles(game, prompt)]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        coin = payoff_coin(game, prompt) - _tithe(game, prompt)
        rep = rep_gained(game, payoff_rep(game, prompt))
        return [
            Offer(f"Take {coin} coin and {rep} rep", move(take_payoff, prompt, False), leads=True),
            Offer("Abandoned: no payoff", move(take_payoff, prompt, True)),
        ]


@point
def usual_heat(game: Game, prompt: Prompt) -> Parts:
    """The published sum, which never comes to less than 0."""
    killing = max(0, 2 + bonus_on(game, prompt, "killing_heat"))
    modifiers = [
        ("prominent target", int(prompt.on("prominent"))),
        ("hostile turf", int(prompt.on("hostile"))),
        ("at war", int(at_war(game))),
        ("a killing", killing * prompt.on("killing")),
        ("other", prompt.number("other")),
        *bonuses_on(game, prompt, "heat"),
    ]
    exposure = prompt.text("exposure")
    return [(exposure, EXPOSURES[exposure]), *(part for part in modifiers if part[1])]


@point
def added_heat(game: Game, prompt: Prompt) -> Parts:
    """What a variant adds once the usual heat has been worked out."""
    return []


def score_heat(game: Game, prompt: Prompt) -> int:
    usual = max(0, sum(amount for _, amount in usual_heat(game, prompt)))
    return usual + sum(amount for _, amount in added_heat(game, prompt))


@point
def take_heat(draft: Draft, prompt: Prompt) -> None:
    heat = score_heat(draft, prompt)
    draft.name(f"The score brings {heat} heat")
    _tick_off(draft, prompt, f"{heat} heat")
    note_news(draft, f"It brought {heat} heat")
    add_heat(draft, heat)


@RULES.prompt
class Heat(PromptKind):
    id = "heat"

    def title(self, game: Game, prompt: Prompt) -> str:
        return "Heat"

    def text(self, game: Game, prompt: Prompt) -> str:
        return _itemised([*usual_heat(game, prompt), *added_heat(game, prompt)])

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [
            Pick("exposure", "It was", _priced(EXPOSURES), "contained", row="It was"),
            Toggle("prominent", "Prominent target", row="And", hint="+1"),
            Toggle("hostile", "Hostile turf", row="And", hint="+1"),
            Toggle("killing", "A killing", row="And", hint="+2, whoever did it"),
            Count("other", "Other", -9, 9, row="And", folded=True),
            *perk_toggles(game, prompt),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [Offer(f"Take {score_heat(game, prompt)} heat", move(take_heat, prompt))]


def score_step(game: Game, deed: str, title: str, detail: str, offer: Offer) -> Step:
    """A step of the score that is done once. It then shows how it went."""
    done = game.table.done("score", deed)
    return Step(title, done[-1].note, done=True) if done else Step(title, detail, offers=[offer])


@RULES.amend(checklist)
def _steps(steps: list[Step], game: Game) -> list[Step]:
    if game.table.phase != "aftermath":
        return steps
    payoff = Offer("Work out the payoff", move(ask_once, Payoff.id))
    heat = Offer("Work out the heat", move(ask_once, Heat.id))
    return [
        *steps,
        score_step(game, Payoff.id, "Payoff", "Coin, rep and status", payoff),
        score_step(game, Heat.id, "Heat", "How much notice it drew", heat),
    ]
