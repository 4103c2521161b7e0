"""Long-term projects (CORE-DT-4)."""

from moondice.rules.choices import Choice
from moondice.rules.core.clocks.progress import add_clock, is_locked, table_clocks, tick_clock
from moondice.rules.core.downtime.activities import (
    activities,
    ticks_for,
)
from moondice.rules.core.downtime.delegation import (
    DelegableActivity,
    DelegableSettings,
    action_pick,
)
from moondice.rules.core.downtime.recipes import is_invention
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Words
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.rolling import open_roll
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.character import Character
from moondice.rules.model.clock import MOST_SEGMENTS, Clock
from moondice.rules.model.pending import Roll
from moondice.rules.words import count

RULES = Rules()


@point
def project_clocks(game: Game, who: Id) -> list[Clock]:
    """Clocks to work on: `who`'s projects, other projects, then `who`'s and the crew's clocks."""
    clocks = [one for one in table_clocks(game) if not (one.full or is_locked(game, one))]
    clocks = [one for one in clocks if one.kind == "project" or one.owner in (who, game.crew.id)]
    return sorted(clocks, key=lambda one: (one.kind != "project", one.owner != who))


class ProjectSettings(DelegableSettings):
    """The clock to work on, or the name and size of a new one."""

    clock: Id | None = None  # empty for a new project; None until one has been picked
    name: str = ""
    size: Whole = 0


@RULES.roll
class ProjectRoll(DelegableActivity):
    """Rolls an action to tick a project's clock."""

    id = "project"
    name = "Long-term project"
    label = "Project"
    own_rating = True
    settings = ProjectSettings
    players_say = (*DelegableActivity.players_say, "name", "clock")

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} works on a project"

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        clocks = project_clocks(game, roll.who)
        options = {one.id: f"{one.name}, {one.filled}/{one.size}" for one in clocks}
        # Work goes into a secret clock only if the GM picks it, or the roll is private too.
        usual = next((one.id for one in clocks if roll.is_secret or not one.is_secret), "")
        options[""] = "A new project"
        on = Pick("clock", "A new project", options, usual, menu=True, row="On")
        clock = on.fit(ProjectSettings.of(roll).clock)
        likely = ("study", "tinker", "consort", "attune")
        action = action_pick(game, roll, ("study",) if is_invention(game, clock) else likely)
        if clock:
            return [on, action]
        size = Count("size", "Segments", 1, MOST_SEGMENTS, 8, row="On")
        return [Words("name", "What is the project?"), on, size, action]

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"{count(ticks_for(self.lifted(game, roll, choice)), 'tick')}."

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        settings = ProjectSettings.of(roll)
        name = settings.name.strip() or f"{draft.name_of(roll.who)}’s project"
        clock = settings.clock
        if not clock:
            clock = add_clock(draft, name, settings.size, kind="project", owner=roll.who).id
        tick_clock(draft, clock, ticks_for(self.lifted(draft, roll, choice)))


@RULES.amend(activities)
def _offer(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return [
        *offers,
        Offer(
            ProjectRoll.label,
            move(open_roll, ProjectRoll.id, who=character.id),
            hint="Roll an action, for 1 to 5 ticks",
        ),
    ]
