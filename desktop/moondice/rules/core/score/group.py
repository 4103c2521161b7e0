"""Group actions (CORE-TEAM-2)."""

from operator import attrgetter
from typing import Annotated

from pydantic import Field

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.crew.cohort_action import CohortAction, CohortActionSettings, can_act
from moondice.rules.core.perks import bonus_on
from moondice.rules.core.rolls.action import (
    EFFECTS,
    ActionRoll,
    Effect,
    at_table_with,
    own_edge,
    position_pick,
)
from moondice.rules.core.rolls.effort import EffortSettings
from moondice.rules.dice import parse_dice, write_dice
from moondice.rules.engine.additions import character_offers, roll_offers, table_offers
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle, labelled
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.roll_kind import RollKind, Term, Verdict, roll_kind
from moondice.rules.engine.rolling import after_amending, open_roll, owe_roll
from moondice.rules.engine.settings import CommonSettings, Matching, Prefixed, Settings
from moondice.rules.engine.waiting import find_open, roll_cancelled, set_aside, take_in_hand
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.actions import ACTIONS, doing
from moondice.rules.model.character import Character
from moondice.rules.model.cohort import Cohort
from moondice.rules.model.pending import OPEN_ROLL, Prompt, Roll, Setting
from moondice.rules.model.table import Position
from moondice.rules.words import capital

RULES = Rules()

# The settings that pass from one roller in a group to the next, besides `GroupSettings`.
_SHARED = (
    *("trait", "position", "effect", "rare_effects", "clock", "trade", "private"),
    *("follow_effect", "follow_position", "group_edge"),
)
_RESULTS = ("rolled ", "kept ", "group_edge")  # prefixes of the keys that record earlier throws
_RANK = attrgetter("rank")


class GroupSettings(Settings):
    """Who is in a group action, and how those who have rolled fared. Empty on any other roll."""

    leader: Id = ""
    assisted: bool = False  # an earlier member had the group's one assist
    members: Annotated[dict[int, Id], Matching(r"member (\d+)")] = Field(default_factory=dict)
    outcomes: Annotated[dict[Id, Outcome], Matching(r"rolled (\S+)")] = Field(default_factory=dict)
    # The dice that gave each outcome, as `write_dice` writes them.
    kept: Annotated[dict[Id, str], Matching(r"kept (\S+)")] = Field(default_factory=dict)
    # Where several members' rolls are open at once, they share this number.
    party: Whole = 0


class GroupRollSettings(CohortActionSettings, GroupSettings):
    """One member's throw in a group action. A member may be a cohort."""


class LeadGroupSettings(CommonSettings):
    """Who goes with the leader, and what they attempt."""

    trait: str = ""
    position: Position = "risky"
    effect: Effect = "standard"
    joins: Annotated[dict[Id, bool], Prefixed("with ")] = Field(default_factory=dict)


def members_of(roll: Roll) -> list[Id]:
    return list(GroupSettings.of(roll).members.values())


def _as_members(ids: list[Id]) -> dict[str, Setting]:
    return {f"member {n}": id for n, id in enumerate(ids)}


def _next_roller(roll: Roll) -> Id:
    group = GroupSettings.of(roll)
    waiting = (id for id in group.members.values() if id != roll.who and id not in group.outcomes)
    return next(waiting, "")


def _fellows(game: Game, roll: Roll) -> list[Roll]:
    """The group's other open rolls."""
    party = GroupSettings.of(roll).party
    rolls = game.campaign.open_rolls if party else ()
    return [
        one for one in rolls if one.serial != roll.serial and GroupSettings.of(one).party == party
    ]


def _yet_to_throw(game: Game, roll: Roll) -> list[Id]:
    """The members who have neither an outcome nor an open roll."""
    taken = {roll.who, *_earlier(roll), *(one.who for one in _fellows(game, roll))}
    return [id for id in members_of(roll) if id not in taken]


@point
def chooses_last(game: Game, roll: Roll) -> bool:
    """Whether a member with a choice of dice sees everyone else's throw before making it."""
    return False


def _earlier(roll: Roll) -> dict[Id, Outcome]:
    group = GroupSettings.of(roll)
    return {id: group.outcomes[id] for id in group.members.values() if id in group.outcomes}


def _outcomes(roll: Roll, choice: Choice) -> dict[Id, Outcome]:
    return {**_earlier(roll), roll.who: choice.outcome}


def _shared(roll: Roll) -> dict[str, Setting]:
    return {
        key: value
        for key, value in roll.settings.items()
        if key in _SHARED or GroupSettings.declares(key)
    }


def _best(game: Game, roll: Roll, outcomes: dict[Id, Outcome]) -> Outcome:
    sixes = sum(one is Outcome.SUCCESS for one in outcomes.values())
    if sixes > 1 and bonus_on(game, roll, "pooled_sixes"):
        return Outcome.CRITICAL
    return max(outcomes.values(), key=_RANK)


def _charge_leader(draft: Draft, roll: Roll, outcomes: dict[Id, Outcome]) -> None:
    if leader := GroupSettings.of(roll).leader:
        failed = [id for id, one in outcomes.items() if one is Outcome.FAILURE]
        stress = sum(id in draft.campaign.characters for id in failed)
        cap = bonus_on(draft, roll.set(who=leader), "leader_stress_cap")
        take_stress(draft, leader, min(stress, cap) if cap else stress)


@RULES.roll
class GroupRoll(ActionRoll):
    """One member's roll in a group action. Members roll in any order, and the last settles it."""

    id = "group action"
    name = "Group action"
    settings = GroupRollSettings
    players_say = ()  # the action is the same for all

    def title(self, game: Game, roll: Roll) -> str:
        members = members_of(roll)
        waiting = [one for one in _fellows(game, roll) if one.throw and one.serial < roll.serial]
        place = len(_earlier(roll)) + len(waiting) + 1
        turn = f" ({place} of {len(members)})" if roll.who in members else ""
        return f"{game.name_of(roll.who)} {doing(roll.trait)}{turn}"

    def detail(self, game: Game, roll: Roll) -> str:
        detail, earlier = super().detail(game, roll), _earlier(roll)
        if roll.result or not earlier:
            return detail
        return f"{detail}; the best so far is a {_best(game, roll, earlier)}"

    def _alone(self, game: Game, roll: Roll) -> RollKind:
        """How this member would roll by themselves."""
        return roll_kind(game, CohortAction.id if roll.who in game.campaign.cohorts else "action")

    def counts_as(self, game: Game, roll: Roll) -> tuple[str, ...]:
        return (self.id, self._alone(game, roll).id)

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        own = [one for one in self._alone(game, roll).controls(game, roll) if one.key != "who"]
        taken = {*_earlier(roll), *(one.who for one in _fellows(game, roll))}
        names = {id: game.name_of(id) for id in members_of(roll) if id not in taken}
        return (
            [Pick("who", "Throws", names, row="Throws", folded=len(names) == 1), *own]
            if names
            else own
        )

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return self._alone(game, roll).terms(game, roll)

    def outcome(self, game: Game, roll: Roll, choice: Choice) -> Outcome | None:
        return None if _next_roller(roll) else _best(game, roll, _outcomes(roll, choice))

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        best = self.outcome(game, roll, choice)
        return f"Group: {best}" if best else capital(choice.outcome)

    def verdict(self, game: Game, roll: Roll, choice: Choice) -> Verdict:
        """The last throw shows the best dice of the whole group, whoever threw them."""
        own = super().verdict(game, roll, choice)
        best = self.outcome(game, roll, choice)
        if best is None or best is choice.outcome:
            return own
        outcomes = _outcomes(roll, choice)
        # A critical that nobody threw alone is made of two members' sixes.
        winners = [id for id, one in outcomes.items() if one is best][:1]
        winners = winners or [id for id, one in outcomes.items() if one is Outcome.SUCCESS][:2]
        kept = GroupSettings.of(roll).kept
        dice = tuple(die for id in winners if kept.get(id) for die in parse_dice(kept[id]))
        if roll.who in winners:
            return Verdict(best, (*dice, *own.dice), own.kept, winners[0])
        return Verdict(best, dice, (), winners[0])

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        if best := self.outcome(game, roll, choice):
            return super().meaning(game, roll, choice.but(outcome=best))
        return f"The best so far is a {_best(game, roll, _outcomes(roll, choice))}."

    def try_again(self, draft: Draft, roll: Roll, /, **settings: Setting) -> None:
        group = _as_members(members_of(roll))
        # The first member starts afresh, with none of the last roller's personal settings.
        common = roll.but(settings=_shared(roll))
        first, leader = members_of(roll)[0], GroupSettings.of(roll).leader
        super().try_again(draft, common, who=first, leader=leader, **group)

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        super().resolve(draft, roll, choice)
        if _next_roller(roll):
            kept, settings = _shared(roll), GroupRollSettings.of(roll)
            kept[f"rolled {roll.who}"] = choice.outcome.value
            kept[f"kept {roll.who}"] = write_dice(self.verdict(draft, roll, choice).dice)
            kept["assisted"] = settings.assisted or bool(EffortSettings.of(roll).assist)
            edge = own_edge(draft, roll)
            kept["group_edge"] = max(edge, settings.group_edge or 0) if _earlier(roll) else edge
            _hand_on(draft, roll.set(**kept))
        else:
            _charge_leader(draft, roll, _outcomes(roll, choice))


def _hand_on(draft: Draft, roll: Roll, in_hand: bool = True) -> None:
    """Copy the group's state to its open rolls, then go to the next throw, or else a choice."""
    fellows, following = _fellows(draft, roll), _yet_to_throw(draft, roll)
    for fellow in fellows:
        # Leave each member's action and assist alone, since they may have thrown that pool already.
        news = {key: value for key, value in _shared(roll).items() if key != "trait"}
        if EffortSettings.of(fellow).assist:
            news["assisted"] = False
        draft.put(fellow.set(**news))
    unthrown = [one for one in fellows if not one.throw]
    if following and not unthrown:
        (open_roll if in_hand else owe_roll)(draft, GroupRoll.id, who=following[0], **_shared(roll))
    elif fellows and in_hand:
        take_in_hand(draft, (unthrown or fellows)[0].serial)


def turns_to_take(game: Game, who: Id) -> list[Roll]:
    """An open roll of each group in which this member has yet to have a roll of their own."""
    rolls = [one for one in game.campaign.open_rolls if one.kind == GroupRoll.id]
    groups = {GroupSettings.of(one).party or one.serial: one for one in rolls}
    return [one for one in groups.values() if who in _yet_to_throw(game, one)]


@move_kind
def take_turn(draft: Draft, serial: int, who: Id) -> None:
    """Open a member's roll beside this one, so that their players can throw at the same time."""
    roll = find_open(draft, serial)
    if who not in _yet_to_throw(draft, roll):
        raise RuleError("They have their roll already, or are not in that group.")
    roll = draft.put(roll.set(party=GroupSettings.of(roll).party or roll.serial))
    owe_roll(draft, GroupRoll.id, who=who, **_shared(roll))


def assisted_elsewhere(game: Game, roll: Roll) -> bool:
    """Whether another member has, or had, the group's one assist."""
    others = (EffortSettings.of(one).assist for one in _fellows(game, roll))
    return GroupSettings.of(roll).assisted or any(others)


@RULES.after(tidy)
def _share_the_terms(draft: Draft) -> None:
    """Copy a change to a shared setting, such as the position, to the group's other rolls."""
    roll = draft.campaign.roll
    if not (roll and roll.kind == GroupRoll.id):
        return
    for was in (one for one in draft.before.open_rolls if one.serial == roll.serial):
        news = {
            key: value
            for key, value in roll.settings.items()
            if key in _SHARED and value != was.settings.get(key)
        }
        for fellow in _fellows(draft, roll) if news else ():
            # A member who has thrown keeps their action, since it decided their pool.
            trait = {"trait": fellow.trait} if fellow.throw else {}
            draft.put(fellow.set(**news | trait))


@RULES.after(after_amending)
def _tell_the_fellows_again(draft: Draft) -> None:
    """Pass an amended throw's new result to the group's other open rolls.

    The replay ran without those rolls, so drop the roll that it opened if that duplicates one.
    """
    for replayed in (one for one in draft.before.open_rolls if one.kind == GroupRoll.id):
        new = find_open(draft, replayed.serial)
        others = [one for one in draft.campaign.open_rolls if one.serial != new.serial]
        in_parties = (one for one in others if GroupSettings.of(one).party)
        fellows = [one for one in in_parties if members_of(one) == members_of(new)]
        results = {key: value for key, value in new.settings.items() if key.startswith(_RESULTS)}
        for fellow in fellows:
            kept = {k: v for k, v in fellow.settings.items() if not k.startswith(_RESULTS)}
            draft.put(fellow.but(settings=kept | results))
        if fellows:
            draft.put(new.set(party=GroupSettings.of(fellows[0]).party))
        if twin := next((one for one in fellows if one.who == new.who), None):
            draft.remove(new.id)
            if new.id == OPEN_ROLL:
                take_in_hand(draft, twin.serial)


@RULES.after(tidy)
def _put_off_a_choice(draft: Draft) -> None:
    """Set a member's choice aside until the others have thrown. The GM can still open it."""
    roll = draft.campaign.roll
    if not (roll and roll.kind == GroupRoll.id and roll.throw and chooses_last(draft, roll)):
        return
    if any(one.serial == roll.serial and one.throw for one in draft.before.open_rolls):
        return
    if _yet_to_throw(draft, roll) or any(not one.throw for one in _fellows(draft, roll)):
        group = GroupSettings.of(roll)
        roll = draft.put(roll.set(party=group.party or roll.serial))
        set_aside(draft)
        _hand_on(draft, roll.set(assisted=group.assisted or bool(EffortSettings.of(roll).assist)))


@move_kind
def _lead(draft: Draft, prompt: Prompt, members: list[Id]) -> None:
    form = LeadGroupSettings.of(prompt)
    settings = _as_members(members)
    settings |= {"trait": form.trait, "position": form.position, "effect": form.effect}
    open_roll(draft, GroupRoll.id, who=members[0], leader=prompt.who, **settings)


@RULES.prompt
class LeadGroup(PromptKind):
    """Asks who leads a group action, who joins in, and what they attempt."""

    id = "lead a group"
    settings = LeadGroupSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return "A group action"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "The best result counts for all. The leader takes 1 stress for each 1–3."

    def _able(self, game: Game, prompt: Prompt) -> list[Character | Cohort]:
        mates = (one for one in game.at_table if one.id != prompt.who and not one.out_of_scene)
        return [*mates, *(one for one in game.campaign.cohorts.values() if can_act(game, one))]

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        leader = Pick("who", "Leader", at_table_with(game, prompt.who), menu=True, row="Led by")
        return [
            leader,
            Pick(
                "trait",
                "Action",
                labelled(ACTIONS),
                "prowl",
                menu=True,
                row="Led by",
                for_player=True,
            ),
            *(
                Toggle(
                    f"with {one.id}",
                    one.name,
                    isinstance(one, Character),
                    row="With",
                    for_player=True,
                    by=one.id if isinstance(one, Character) else "",
                )
                for one in self._able(game, prompt)
            ),
            position_pick(game, leader.fit(prompt.who)),
            Pick("effect", "Effect", labelled(EFFECTS[1:-1]), "standard", row="Effect"),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        joins = LeadGroupSettings.of(prompt).joins
        others = [one.id for one in self._able(game, prompt) if joins.get(one.id)]
        refusal = "" if prompt.who and others else "A group takes a leader and at least one more."
        return [
            Offer(
                "Roll in turn",
                move(_lead, prompt, [prompt.who, *others]),
                refusal=refusal,
                for_gm=True,
            )
        ]


@RULES.after(tidy)
def _go_on_without_the_deleted(draft: Draft) -> None:
    """Deleting a member deletes their open roll. The rest of the group must still go on."""
    for turn in draft.before.open_rolls:
        if turn.kind == GroupRoll.id and turn.who and not draft.campaign.get(turn.who):
            _skip(draft, turn)


def _skip(draft: Draft, turn: Roll) -> None:
    rest = turn.without(turn.who)
    if _next_roller(rest):
        _hand_on(draft, rest, in_hand=turn.id == OPEN_ROLL)
    elif _earlier(rest):
        _end_early(draft, rest)
        _reword_last_throw(draft, turn.who)


@RULES.after(roll_cancelled)
def _end_early(draft: Draft, roll: Roll) -> None:
    """The throws that were made stand, and the leader pays for those that failed."""
    if roll.kind != GroupRoll.id:
        return
    if fellows := _fellows(draft, roll):
        # This member drops out. If they had not thrown, so do all who have no roll yet.
        dropped = {roll.who, *([] if roll.throw else _yet_to_throw(draft, roll))}
        for fellow in fellows:
            keys = [
                f"member {n}" for n, id in GroupSettings.of(fellow).members.items() if id in dropped
            ]
            draft.put(
                fellow.but(settings={k: v for k, v in fellow.settings.items() if k not in keys})
            )
    elif outcomes := _earlier(roll):
        draft.say(f"Group: {_best(draft, roll, outcomes)}", secret=roll.is_secret)
        _charge_leader(draft, roll, outcomes)


def _reword_last_throw(draft: Draft, skipped: Id) -> None:
    """Reword the newest result if skipping a member has made it the one that settles the group."""
    was, last = draft.before.last, draft.campaign.last
    if was and last and last.result and _next_roller(was) == skipped:
        kind, choice = GroupRoll(), last.result.choice
        headline, meaning = kind.headline(draft, last, choice), kind.meaning(draft, last, choice)
        draft.put(last.but(result=last.result.but(headline=headline, meaning=meaning)))


def _group_offer(game: Game) -> list[Offer]:
    return [Offer("Group action…", move(ask_once, LeadGroup.id))] if game.at_table else []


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
    lead = move(ask, LeadGroup.id, who=character.id)
    return [*offers, Offer("Lead a group action…", lead, by=character.id)]
