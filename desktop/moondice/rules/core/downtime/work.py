"""Acquiring, projects, reducing heat and training (CORE-DT-3 to CORE-DT-6)."""

import itertools

from moondice.rules.choices import Choice
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.clocks.progress import add_clock, is_locked, table_clocks, tick_clock
from moondice.rules.core.crew.cohorts import cohort_terms
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.downtime.activities import (
    Activity,
    activities,
    pay_controls,
    spend_activity,
    ticks_for,
)
from moondice.rules.core.downtime.recipes import is_invention
from moondice.rules.core.perks import bonus
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle, Words, labelled
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.roll_kind import Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.frozen import Id
from moondice.rules.model.actions import ACTIONS, XP_TRACKS
from moondice.rules.model.character import Character
from moondice.rules.model.clock import MOST_SEGMENTS, Clock
from moondice.rules.model.cohort import BROKEN
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.model.table import Asset
from moondice.rules.words import capital, count

RULES = Rules()

TRAIN, COHORT_WORK = "Train", "cohort activity"


class Errand(Activity):
    """Work that a cohort can take on, if an ability lets it."""

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        controls = super().controls(game, roll)
        spare = bonus(game, "cohort_activities") > len(game.table.done("downtime", COHORT_WORK))
        able = {one.id: one.name for one in game.campaign.cohorts.values() if one.harm < BROKEN}
        if roll.on("cohort") or (able and spare and game.table.in_downtime):
            doers = {"": game.name_of(roll.who), **able}
            controls.insert(0, Pick("cohort", doers[""], doers, menu=True, row="Done by"))
        return [one for one in controls if not (roll.on("cohort") and one.key == "trait")]

    def takes_an_activity(self, roll: Roll) -> bool:
        return not roll.on("cohort")

    def roller(self, game: Game, roll: Roll) -> Id:
        return "" if roll.on("cohort") else super().roller(game, roll)

    def own_terms(self, game: Game, roll: Roll) -> list[Term]:
        if cohort := game.campaign.cohorts.get(roll.text("cohort")):
            return cohort_terms(game, cohort)
        return [Term(capital(roll.trait), game.character(roll.who).rating(roll.trait))]

    def pay(self, draft: Draft, roll: Roll) -> None:
        super().pay(draft, roll)
        if roll.on("cohort"):
            draft.put(draft.table.noting("downtime", COHORT_WORK, roll.text("cohort")))


def _action_pick(game: Game, roll: Roll, likely: tuple[str, ...]) -> Pick:
    best = max(likely, key=game.character(roll.who).rating)
    return Pick("trait", "Action", labelled(ACTIONS), best, menu=True, row="With")


@RULES.roll
class AcquireAsset(Errand):
    id = "acquire asset"
    name = "Acquire an asset"
    label = "Acquire"

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} acquires {roll.text('asset').strip() or 'an asset'}"

    def detail(self, game: Game, roll: Roll) -> str:
        return f"it needs quality {roll.number('least')}" if roll.on("least") else ""

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        hint = "+2 heat, for alchemicals, poisons, bombs and dangerous gadgets"
        return [
            Words("asset", "What is it?"),
            Toggle("repeat", "Had before", row="Dice", hint="+1d. A known name counts by itself"),
            Toggle("restricted", "Restricted", row="Dice", hint=hint),
            Count("least", "At least", 0, 9, row="Quality", hint="Under this, nothing is acquired"),
        ]

    def own_terms(self, game: Game, roll: Roll) -> list[Term]:
        name = roll.text("asset").strip().casefold()
        again = roll.on("repeat") or any(one.name.casefold() == name for one in game.table.assets)
        tier = Term("Tier", crew_tier(game))
        return [tier, Term("had before", 1)] if again else [tier]

    def most_coin(self, game: Game, roll: Roll) -> int:
        return 15

    def _beyond(self, game: Game, roll: Roll, choice: Choice) -> int:
        """Levels past a critical, at 2 coin each."""
        return (roll.number("coin") - super().coin_used(game, roll, choice)) // 2

    def coin_used(self, game: Game, roll: Roll, choice: Choice) -> int:
        if self.quality(game, roll, choice) < max(1, roll.number("least")):
            return 0
        return super().coin_used(game, roll, choice) + 2 * self._beyond(game, roll, choice)

    def quality(self, game: Game, roll: Roll, choice: Choice) -> int:
        above = self.lifted(game, roll, choice).pick(-1, 0, 1, 2)
        return max(0, crew_tier(game) + above + self._beyond(game, roll, choice))

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"Quality {self.quality(game, roll, choice)}"

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        least = roll.number("least")
        if self.quality(game, roll, choice) >= least:
            return ""
        coin = roll.number("coin")
        enough = next(
            more
            for more in itertools.count(1)
            if self.quality(game, roll.set(coin=coin + more), choice) >= least
        )
        return f"Not good enough. {enough} more coin would do it."

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        name, quality = roll.text("asset").strip(), self.quality(draft, roll, choice)
        if quality < roll.number("least"):
            draft.say(f"Nothing is acquired: it takes quality {roll.number('least')}")
            return
        draft.say(f"The crew has the use of {name or 'an asset'}, of quality {quality}")
        if name:
            others = (one for one in draft.table.assets if one.name.casefold() != name.casefold())
            draft.put(draft.table.but(assets=(*others, Asset(name=name, quality=quality))))
        if roll.on("restricted"):
            add_heat(draft, 2)


@move_kind
def forget_asset(draft: Draft, name: str) -> None:
    draft.put(draft.table.but(assets=tuple(one for one in draft.table.assets if one.name != name)))
    draft.say(f"Struck out {name}")


@point
def project_clocks(game: Game, who: Id) -> list[Clock]:
    """Their own projects first, then the others, then their own and the crew's other clocks."""
    clocks = [one for one in table_clocks(game) if not (one.full or is_locked(game, one))]
    clocks = [one for one in clocks if one.kind == "project" or one.owner in (who, game.crew.id)]
    return sorted(clocks, key=lambda one: (one.kind != "project", one.owner != who))


@RULES.roll
class Project(Errand):
    id = "project"
    name = "Long-term project"
    label = "Project"
    own_rating = True

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} works on a project"

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        clocks = project_clocks(game, roll.who)
        options = {one.id: f"{one.name}, {one.filled}/{one.size}" for one in clocks}
        on = Pick("clock", "A new project", {**options, "": "A new project"}, menu=True, row="On")
        clock = on.fit(roll.settings.get("clock"))
        likely = ("study", "tinker", "consort", "attune")
        action = _action_pick(game, roll, ("study",) if is_invention(game, clock) else likely)
        if clock:
            return [on, action]
        size = Count("size", "Segments", 1, MOST_SEGMENTS, 8, row="On")
        return [Words("name", "What is the project?"), on, size, action]

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"{count(ticks_for(self.lifted(game, roll, choice)), 'tick')}."

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        name = roll.text("name").strip() or f"{draft.name_of(roll.who)}’s project"
        clock = roll.text("clock")
        if not clock:
            clock = add_clock(draft, name, roll.number("size"), kind="project", owner=roll.who).id
        tick_clock(draft, clock, ticks_for(self.lifted(draft, roll, choice)))


@RULES.roll
class ReduceHeat(Errand):
    id = "reduce heat"
    name = label = "Reduce heat"
    own_rating = True

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} reduces heat"

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        return [_action_pick(game, roll, ("consort", "sway", "command"))]

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"Up to {ticks_for(self.lifted(game, roll, choice))} heat is gone."

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        add_heat(draft, -ticks_for(self.lifted(draft, roll, choice)))


def _training(game: Game, who: Id, track: str) -> int:
    return 1 + bonus(game, "training", game.character(who), track)


@move_kind
def train(draft: Draft, who: Id, track: str, pay: str = "") -> None:
    draft.name(f"{draft.name_of(who)} trains {capital(track)}")
    spend_activity(draft, who, TRAIN, pay)
    draft.put(draft.table.noting("downtime", f"train {track}", who))
    mark_xp(draft, who, track, _training(draft, who, track))


@RULES.prompt
class Train(PromptKind):
    id = "train"

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} trains"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return pay_controls(game, prompt)

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        who, again = prompt.who, "Each track can be trained once in a downtime."
        return [
            Offer(
                f"{capital(track)} +{_training(game, who, track)}",
                move(train, who, track, prompt.text("pay")),
                refusal=again if game.table.done("downtime", f"train {track}", who) else "",
            )
            for track in XP_TRACKS
        ]


@RULES.amend(activities)
def _offers(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    kinds = (Project, AcquireAsset, ReduceHeat)
    return [
        *offers,
        Offer(TRAIN, move(ask_once, Train.id, who=character.id)),
        *(Offer(kind.label, move(open_roll, kind.id, who=character.id)) for kind in kinds),
    ]
