"""A score's coin, rep and status (CORE-PAY-1 to CORE-PAY-3, CORE-FAC-1)."""

from typing import Literal

from moondice.rules.core.aftermath.answer_order import (
    PAYOFF,
    AftermathSettings,
    close_in_checklist,
    on_time,
)
from moondice.rules.core.aftermath.score_heat import Heat
from moondice.rules.core.character.coin import gain_coin
from moondice.rules.core.clocks.progress import add_clock, fill_clock, live_clocks, tick_clock
from moondice.rules.core.crew.factions import faction_tier, shift_status
from moondice.rules.core.crew.rep import crew_tier, gain_rep, rep_gained
from moondice.rules.core.owed import Owed
from moondice.rules.core.perks import bonus_on, perk_toggles
from moondice.rules.core.table.checklist import ChecklistItem, checklist, score_item
from moondice.rules.core.table.scenes import begin_score, note_news
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import ask, ask_once
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.clock import Clock
from moondice.rules.model.crew import CREW
from moondice.rules.model.pending import Prompt
from moondice.rules.words import capital

RULES = Rules()

HAULS = {"minor": 2, "small": 4, "standard": 6, "big": 8, "major": 10}
PATIENCE = "Patience over the tithe"  # the name of the clock that a skipped tithe ticks


class PayoffSettings(AftermathSettings):
    """What the score brought in, and which factions it touched."""

    haul: Literal["minor", "small", "standard", "big", "major"] = "standard"
    more: Whole = 0  # coin added to the haul, or taken off it
    tier: Whole = 0  # the target's Tier
    secret: bool = False  # nobody knows who did the job; not to be confused with `private`
    hurt: Id = ""
    grudge: Whole = 0  # the status lost with the faction that was hurt
    aided: Id = ""
    boss: Id = ""  # the faction that is owed a tithe
    skip_tithe: bool = False
    # Copied from the old score if a new one begins while this prompt is waiting.
    target: Id = ""
    heat_asked: bool = False


@point
def payoff_coin(game: Game, prompt: Prompt) -> int:
    """The coin that the score pays, before any tithe."""
    settings = PayoffSettings.of(prompt)
    coin = HAULS[settings.haul] + settings.more + bonus_on(game, prompt, "coin")
    return max(0, coin)


@point
def payoff_rep(game: Game, prompt: Prompt) -> int:
    settings = PayoffSettings.of(prompt)
    rep = max(0, 2 + settings.tier - crew_tier(game))
    if settings.secret:
        rep = (rep + 1) // 2 if bonus_on(game, prompt, "quiet_rep") else 0
    return max(0, rep + bonus_on(game, prompt, "rep"))


def _tithe(game: Game, prompt: Prompt) -> int:
    settings = PayoffSettings.of(prompt)
    paid = settings.boss and not settings.skip_tithe
    return min(crew_tier(game) + 1, payoff_coin(game, prompt)) if paid else 0


def _skip_tithe(draft: Draft, boss: Id) -> None:
    clocks = (one for one in live_clocks(draft) if (one.owner, one.name) == (boss, PATIENCE))
    clock = next(clocks, None) or add_clock(draft, PATIENCE, owner=boss, visibility="hidden")
    draft.say(f"No tithe for {draft.name_of(boss)}")
    tick_clock(draft, clock.id, 1)
    if draft.find(clock.id, Clock).full:
        shift_status(draft, boss, -1)
        fill_clock(draft, clock.id, 0)


@move_point
def take_payoff(draft: Draft, prompt: Prompt, abandoned: bool) -> None:
    settings = PayoffSettings.of(prompt)
    coin, rep, tithe = payoff_coin(draft, prompt), payoff_rep(draft, prompt), _tithe(draft, prompt)
    summary = "nothing" if abandoned else f"{coin - tithe} coin and {rep_gained(draft, rep)} rep"
    draft.name(f"Payoff: {summary}")
    close_in_checklist(draft, prompt, capital(summary))
    note_news(draft, f"The payoff was {summary}")
    if not abandoned:
        draft.put(draft.table.but(boss=settings.boss or None))
        gain_rep(draft, rep)
        if tithe:
            draft.say(f"{draft.name_of(settings.boss)}: a tithe of {tithe} coin")
        elif settings.boss:
            _skip_tithe(draft, settings.boss)
        gain_coin(draft, CREW, coin - tithe)
    if not settings.secret:
        if settings.hurt:
            shift_status(draft, settings.hurt, -settings.grudge)
        if settings.aided:
            shift_status(draft, settings.aided, 1)
    if settings.late:
        if not settings.heat_asked:
            ask(draft, Heat.id, late=True)  # not `ask_once`: an older heat prompt may wait
    elif not draft.table.done("score", Heat.id):
        ask_once(draft, Heat.id)


@RULES.after(begin_score)
def _mark_late(draft: Draft) -> None:
    """A new score replaces the old, so a waiting payoff copies what it needs from the old one."""
    last = Game(draft.before, draft.rulebook)
    heat_asked = bool(last.table.done("score", Heat.id) or on_time(last, Heat.id))
    target = last.table.score.target or ""
    for prompt in on_time(draft, Payoff.id):
        draft.put(prompt.set(late=True, heat_asked=heat_asked, target=target))


def _faction_controls(game: Game, prompt: Prompt, target: Id) -> list[Control]:
    settings = PayoffSettings.of(prompt)
    names = named(game.campaign.factions.values())
    controls: list[Control] = []
    if not settings.secret:
        hurt, aided = {"": "Nobody hurt", **names}, {"": "Nobody aided", **names}
        controls.append(Pick("hurt", "Nobody", hurt, target, menu=True, row="Hurt"))
        if settings.hurt:
            controls.append(Pick("grudge", "Status", {"1": "−1", "2": "−2"}, row="Hurt"))
        controls.append(Pick("aided", "Nobody", aided, menu=True, row="Aided", hint="+1"))
    owed = {"": "None owed", **names}
    controls.append(Pick("boss", "None owed", owed, game.table.boss, menu=True, row="Tithe"))
    if settings.boss:
        controls.append(Toggle("skip_tithe", "Skip it", row="Tithe"))
    return controls


@RULES.prompt
class Payoff(Owed):
    """Works out the coin, rep and changes of status from a score."""

    id = PAYOFF
    settings = PayoffSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return "Payoff"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        settings = PayoffSettings.of(prompt)
        factions = game.campaign.factions
        target = settings.target if settings.late else game.table.score.target or ""
        tier = faction_tier(game, factions[target]) if target in factions else 0
        hauls = {name: f"{capital(name)} {coin}" for name, coin in HAULS.items()}
        return [
            Pick("haul", "Coin", hauls, "standard", row="Coin"),
            Count("more", "More or less", -10, 40, row="Coin", folded=True),
            Count("tier", "Target’s Tier", 0, 6, tier, row="Rep"),
            Toggle("secret", "Wholly secret", row="Rep", hint="No rep, and no change of status"),
            *(_faction_controls(game, prompt, target) if factions else []),
            *perk_toggles(game, prompt),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        coin = payoff_coin(game, prompt) - _tithe(game, prompt)
        rep = rep_gained(game, payoff_rep(game, prompt))
        return [
            Offer(f"Take {coin} coin and {rep} rep", move(take_payoff, prompt, False), leads=True),
            Offer("Abandoned: no payoff", move(take_payoff, prompt, True)),
        ]


@RULES.amend(checklist)
def _checklist(items: list[ChecklistItem], game: Game) -> list[ChecklistItem]:
    if game.table.phase != "aftermath":
        return items
    payoff = Offer("Work out the payoff", move(ask_once, Payoff.id))
    return [*items, score_item(game, Payoff.id, "Payoff", "Coin, rep and status", payoff)]
