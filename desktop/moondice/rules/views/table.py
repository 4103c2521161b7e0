"""The table at a glance. The second screen is painted from this alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from moondice.rules.core.character.load import load_allowed, load_carried, special_armor
from moondice.rules.core.character.stress import stress_boxes, trauma_count
from moondice.rules.core.clocks.progress import table_clocks
from moondice.rules.core.score.armor import BOX_NAMES, free_armor
from moondice.rules.dice import Die
from moondice.rules.engine.additions import character_badges
from moondice.rules.engine.game import Game
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Entered, Roll
from moondice.rules.views.audience import THE_TABLE, Audience, SeenClock, Viewer
from moondice.rules.views.decision import Decision, phases_decision, prompts_decision
from moondice.rules.views.handout import SeenHandout, shown_handout
from moondice.rules.views.join import JoinCode
from moondice.rules.views.moment import Moment, moments
from moondice.rules.views.options import SeenOption, roll_extras
from moondice.rules.views.poster import Poster, make_poster
from moondice.rules.views.prompt import waiting_prompts
from moondice.rules.views.roll import SeenRoll, result_on_show, seen_roll, waiting_rolls
from moondice.rules.words import count


@dataclass(frozen=True)
class SeenCharacter:
    """A character's card."""

    name: str
    stress: int
    stress_boxes: int
    notes: tuple[str, ...]  # their harm, and badges that have no clock
    clocks: tuple[SeenClock, ...]
    facts: tuple[str, ...] = ()  # their load, the armor that is left, and their traumas


@dataclass(frozen=True)
class PlayersView:
    """All that is on the players' screen."""

    scene: str
    heat: int
    wanted: int
    coin: int
    characters: tuple[SeenCharacter, ...]
    clocks: tuple[SeenClock, ...]
    roll: SeenRoll | None
    waiting: tuple[str, ...]  # the titles of prompts
    warnings: tuple[str, ...] = ()  # about the prompts in `waiting`
    waiting_rolls: tuple[str, ...] = ()
    moment: Moment | None = None
    poster: Poster | None = None
    handout: SeenHandout | None = None
    last_time: tuple[str, ...] = ()  # shown as the evening opens, in place of the roll and clocks
    decision: Decision | None = None
    extras: tuple[SeenOption, ...] = ()  # what can be added to the roll, before its throw
    join: JoinCode | None = None  # only the live screen has it, never a picture that is saved


def players_view(
    game: Game,
    lying: Sequence[Die] = (),
    *,
    poster: str = "",
    shown: Roll | None = None,
    audience: Audience = THE_TABLE,
    forms: Entered | None = None,
) -> PlayersView:
    """`lying` are the dice thrown so far for the open roll, if they are too few.

    `poster` names a sheet to put up, as for `make_poster`. An open roll or a moment hides it.
    `shown` is the result that was on show until now, as `result_on_show` gave it.
    `forms` are as for `prompts_decision`. An open roll, a moment or a poster hides a decision.
    """
    viewer = Viewer(game, audience)
    game = viewer.game
    rolls = filter(None, (game.campaign.roll, result_on_show(viewer, shown)))
    roll = next(filter(None, (seen_roll(viewer, one, lying) for one in rolls)), None)
    prompts = waiting_prompts(viewer)
    moment = next((one for who, one in reversed(moments(game)) if not viewer.hides(who)), None)
    in_play = moment or (roll and not roll.result)
    put_up = None if in_play else make_poster(viewer, poster)
    asking = game.campaign.roll if roll and roll.to_throw else None
    handout = None if moment or put_up else shown_handout(viewer)
    last_time = tuple(line.text for line in viewer.lines(game.table.last_time))
    decision = None if in_play or put_up else prompts_decision(viewer, forms)
    # The phase's question stands for a long time, so it gives way to anything else.
    if not (decision or in_play or put_up or handout or last_time):
        decision = phases_decision(viewer)
    view = PlayersView(
        scene=game.table.scene or game.table.score_name or game.crew.name,
        heat=game.crew.heat,
        wanted=game.crew.wanted,
        coin=game.crew.coin,
        characters=(),
        clocks=(),
        roll=roll,
        waiting=tuple(one.title for one in prompts),
        warnings=tuple(dict.fromkeys(line.text for one in prompts for line in one.warnings)),
        waiting_rolls=waiting_rolls(viewer),
        moment=moment,
        poster=put_up,
        last_time=last_time,
        decision=decision,
        extras=roll_extras(viewer, asking) if asking else (),
    )
    cards, clocks = ((), ()) if decision and decision.fills_screen else _cards_and_clocks(viewer)
    # A handout is not veiled: the GM chose to show those very words.
    return replace(viewer.veiled(view), characters=cards, clocks=clocks, handout=handout)


def with_picture(view: PlayersView, pictures: Callable[[str], bytes | None]) -> PlayersView:
    """Fill in the picture that is on show. `pictures` gives one by its key."""
    if not (view.handout and view.handout.picture):
        return view
    return replace(view, handout=replace(view.handout, data=pictures(view.handout.picture) or b""))


def _cards_and_clocks(viewer: Viewer) -> tuple[tuple[SeenCharacter, ...], tuple[SeenClock, ...]]:
    """The characters' cards and the table's clocks, with hidden names already veiled."""
    game = viewer.game

    def work_out() -> tuple[tuple[SeenCharacter, ...], tuple[SeenClock, ...]]:
        cards = tuple(_card(viewer, one) for one in game.at_table)
        return viewer.veiled((cards, viewer.clocks(table_clocks(game))))

    return game.remembered_across_rolls(("cards and clocks", viewer.audience), work_out)


def _card(viewer: Viewer, character: Character) -> SeenCharacter:
    badges = viewer.among(character_badges(viewer.game, character))
    harm = sorted(character.harm, key=lambda one: -one.level)
    return SeenCharacter(
        name=character.name,
        stress=character.stress,
        stress_boxes=stress_boxes(viewer.game, character),
        notes=(
            *(["Out of the scene"] if character.out_of_scene else []),
            *(one.name or f"Level {one.level} harm" for one in harm),
            *(badge.name for badge in badges if not badge.size),
        ),
        clocks=tuple(SeenClock(b.name, b.filled, b.size, b.silver) for b in badges if b.size),
        facts=_facts(viewer.game, character),
    )


def _facts(game: Game, character: Character) -> tuple[str, ...]:
    carried, allowed = load_carried(game, character), load_allowed(game, character)
    load = f"load {carried}" if allowed is None else f"load {carried}/{allowed}"
    worn = {"special", *(item.armor for item in character.items if item.carried)}
    # Asking which boxes are free is slow, and this runs after every move.
    has_any = not worn.isdisjoint({"armor", "heavy"}) or special_armor(game, character)
    left = [box for box in free_armor(game, character) if box in worn] if has_any else []
    armor = f"{len(left)} armor" if len(left) > 1 else "".join(BOX_NAMES[box] for box in left)
    traumas = trauma_count(game, character)
    facts = (
        load if carried or allowed is not None else "",
        armor.lower() or ("armor used" if character.armor_used else ""),
        count(traumas, character.trauma_name) if traumas else "",
    )
    return tuple(filter(None, facts))
