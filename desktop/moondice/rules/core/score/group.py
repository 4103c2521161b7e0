"""Group actions (CORE-TEAM-2)."""

from operator import attrgetter

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.crew.cohort_action import CohortAction, can_act
from moondice.rules.core.perks import bonus_on
from moondice.rules.core.rolls.action import (
    GROUP_EDGE,
    POSITIONS,
    ActionRoll,
    own_edge,
    position_name,
    usual_position,
)
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle, labelled, named
from moondice.rules.engine.game import Draft, Game, move
from moondice.rules.engine.plugs import Rules
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.roll_kind import (
    RollKind,
    Term,
)
from moondice.rules.engine.rolling import open_roll, set_aside
from moondice.rules.engine.slots import character_offers, roll_offers, table_offers
from moondice.rules.frozen import Id
from moondice.rules.sheets.actions import ACTIONS, doing
from moondice.rules.sheets.character import Character
from moondice.rules.sheets.cohort import Cohort
from moondice.rules.sheets.pending import Prompt, Roll, Setting
from moondice.rules.words import capital

RULES = Rules()

# The settings that pass from one roller in a group to the next.
_SHARED = ("leader", "trait", "position", "effect", "rare_effects", "clock", "trade", "private")
_RANK = attrgetter("rank")
_MEMBER, _DONE = "member ", "rolled "


def members_of(roll: Roll) -> list[Id]:
    return [str(id) for key, id in roll.settings.items() if key.startswith(_MEMBER)]


def _next_roller(roll: Roll) -> Id:
    waiting = (id for id in members_of(roll) if id != roll.who and _DONE + id not in roll.settings)
    return next(waiting, "")


def _earlier(roll: Roll) -> dict[Id, Outcome]:
    return {id: Outcome(roll.text(_DONE + id)) for id in members_of(roll) if roll.on(_DONE + id)}


def _outcomes(roll: Roll, choice: Choice) -> dict[Id, Outcome]:
    return {**_earlier(roll), roll.who: choice.outcome}


@RULES.roll
class GroupRoll(ActionRoll):
    """One throw for each member in turn. Each hands on to the next, and the last settles it."""

    id = "group action"
    name = "Group action"

    def title(self, game: Game, roll: Roll) -> str:
        members = members_of(roll)
        turn = f" ({members.index(roll.who) + 1} of {len(members)})" if roll.who in members else ""
        return f"{game.name_of(roll.who)} {doing(roll.trait)}{turn}"

    def detail(self, game: Game, roll: Roll) -> str:
        earlier = _earlier(roll).values()
        best = f"; the best so far is a {max(earlier, key=_RANK)}" if earlier else ""
        return super().detail(game, roll) + best * (roll.result is None)

    def _alone(self, game: Game, roll: Roll) -> RollKind:
        """How this member would roll by themselves."""
        return game.rules.rolls[CohortAction.id if roll.who in game.campaign.cohorts else "action"]

    def counts_as(self, game: Game, roll: Roll) -> tuple[str, ...]:
        return (self.id, self._alone(game, roll).id)

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        return [one for one in self._alone(game, roll).controls(game, roll) if one.key != "who"]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return self._alone(game, roll).terms(game, roll)

    def _best(self, game: Game, roll: Roll, choice: Choice) -> Outcome:
        outcomes = list(_outcomes(roll, choice).values())
        if outcomes.count(Outcome.SUCCESS) > 1 and bonus_on(game, roll, "pooled_sixes"):
            return Outcome.CRITICAL
        return max(outcomes, key=_RANK)

    def outcome(self, game: Game, roll: Roll, choice: Choice) -> Outcome | None:
        return None if _next_roller(roll) else self._best(game, roll, choice)

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        best = self.outcome(game, roll, choice)
        return f"Group: {best}" if best else capital(choice.outcome)

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        if best := self.outcome(game, roll, choice):
            return super().meaning(game, roll, choice.but(outcome=best))
        return f"The best so far is a {self._best(game, roll, choice)}."

    def try_again(self, draft: Draft, roll: Roll, /, **settings: Setting) -> None:
        group = {key: id for key, id in roll.settings.items() if key.startswith(_MEMBER)}
        super().try_again(draft, roll, who=members_of(roll)[0], leader=roll.text("leader"), **group)

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        super().resolve(draft, roll, choice)
        if following := _next_roller(roll):
            kept = {
                key: value
                for key, value in roll.settings.items()
                if key in _SHARED or key.startswith((_MEMBER, _DONE, "follow_"))
            }
            kept[_DONE + roll.who] = choice.outcome.value
            kept["assisted"] = roll.on("assisted") or roll.on("assist")
            edge = own_edge(draft, roll)
            kept[GROUP_EDGE] = max(edge, roll.number(GROUP_EDGE)) if _earlier(roll) else edge
            open_roll(draft, self.id, who=following, **kept)
        elif leader := roll.text("leader"):
            outcomes = _outcomes(roll, choice).items()
            failed = [id for id, one in outcomes if one is Outcome.FAILURE]
            stress = sum(id in draft.campaign.characters for id in failed)
            cap = bonus_on(draft, roll.set(who=leader), "leader_stress_cap")
            take_stress(draft, leader, min(stress, cap or stress))


def _lead(draft: Draft, prompt: Prompt, members: list[Id]) -> None:
    settings: dict[str, Setting] = {f"{_MEMBER}{n}": id for n, id in enumerate(members)}
    settings |= {key: prompt.settings[key] for key in ("trait", "position", "effect")}
    open_roll(draft, GroupRoll.id, who=members[0], leader=prompt.who, **settings)


@RULES.prompt
class LeadGroup(PromptKind):
    id = "lead a group"

    def title(self, game: Game, prompt: Prompt) -> str:
        return "A group action"

    def _able(self, game: Game, prompt: Prompt) -> list[Character | Cohort]:
        mates = (one for one in game.at_table if one.id != prompt.who and not one.out_of_scene)
        return [*mates, *(one for one in game.campaign.cohorts.values() if can_act(game, one))]

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        leaders = named([*game.at_table, *([game.character(prompt.who)] if prompt.who else [])])
        positions = {one: capital(position_name(game, one)) for one in POSITIONS}
        return [
            Pick("who", "Leader", leaders, menu=True, row="Led by"),
            Pick("trait", "Action", labelled(ACTIONS), "prowl", menu=True, row="Led by"),
            *(
                Toggle(f"with {one.id}", one.name, isinstance(one, Character), row="With")
                for one in self._able(game, prompt)
            ),
            Pick("position", "Position", positions, usual_position(game, ""), row="Position"),
            Pick(
                "effect",
                "Effect",
                labelled(("limited", "standard", "great")),
                "standard",
                row="Effect",
            ),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        others = [one.id for one in self._able(game, prompt) if prompt.on(f"with {one.id}")]
        refusal = "" if prompt.who and others else "A group takes a leader and at least one more."
        return [Offer("Roll in turn", move(_lead, prompt, [prompt.who, *others]), refusal=refusal)]


@RULES.after(set_aside)
def _keep_the_throws(draft: Draft, roll: Roll) -> None:
    if roll.kind == GroupRoll.id and _earlier(roll):
        ask(draft, GroupWaits.id, **roll.settings)


@RULES.prompt
class GroupWaits(PromptKind):
    id = "group waits"

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"The group action waits for {game.name_of(prompt.who)}"

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [Offer("Go on with it", move(open_roll, GroupRoll.id, **prompt.settings))]


def _group_offer(game: Game) -> list[Offer]:
    return [Offer("Group action…", move(ask_once, LeadGroup.id))] * bool(game.at_table)


@RULES.amend(roll_offers)
def _roll(offers: list[Offer], game: Game) -> list[Offer]:
    return [*offers, *_group_offer(game)]


@RULES.amend(table_offers)
def _table(offers: list[Offer], game: Game) -> list[Offer]:
    return [*_group_offer(game), *offers] if game.table.phase == "score" else offers


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    if character.standing != "active":
        return offers
    return [*offers, Offer("Lead a group action…", move(ask, LeadGroup.id, who=character.id))]
