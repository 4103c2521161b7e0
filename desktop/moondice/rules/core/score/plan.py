"""The way into a score: plan, loads and engagement (CORE-ENG-1 to CORE-ENG-3)."""

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.character.load import LOADS, choose_load, load_limit
from moondice.rules.core.downtime.activities import grounds_activity_left
from moondice.rules.core.rolls.action import position_name
from moondice.rules.core.score.flashbacks import Flashback
from moondice.rules.core.table.checklist import ChecklistItem, checklist, score_item
from moondice.rules.core.table.scenes import begin_score, finish_score, set_phase
from moondice.rules.engine.additions import roll_offers, table_offers
from moondice.rules.engine.controls import (
    Control,
    Count,
    Offer,
    Pick,
    Toggle,
    Words,
    labelled,
    named,
)
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import CommonSettings, RollSettings
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.character import Character, Load
from moondice.rules.model.crew import CREW
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.model.table import Score
from moondice.rules.words import capital

RULES = Rules()

PLANS = {
    "assault": "Where do they strike?",
    "deception": "What is the trick?",
    "stealth": "What is the way in?",
    "occult": "By what arcane means?",
    "social": "Through what connection?",
    "transport": "By what route and means?",
}
_FACTORS = {
    "bold": ("Bold", 1),
    "weak_spot": ("Weak spot", 1),
    "friends": ("Friends help", 1),
    "complex": ("Complex", -1),
    "defences": ("Strong defences", -1),
    "meddling": ("Enemies meddle", -1),
}


class PlanSettings(CommonSettings):
    """The score as it is being planned."""

    name: str = ""
    plan: str = ""  # one of PLANS
    detail: str = ""
    target: Id = ""
    on_grounds: bool = False


class EngagementSettings(RollSettings):
    """The plan, and each factor that counts for or against it."""

    plan: str = ""
    bold: bool = False
    weak_spot: bool = False
    friends: bool = False
    complex: bool = False
    defences: bool = False
    meddling: bool = False
    other: Whole = 0


@move_kind
def _settle_plan(draft: Draft, prompt: Prompt) -> None:
    if draft.table.phase != "score":
        set_phase(draft, "plan")
    settings = PlanSettings.of(prompt)
    score = Score(
        plan=settings.plan,
        detail=settings.detail.strip(),
        target=settings.target or None,
        on_grounds=settings.on_grounds,
    )
    draft.put(draft.table.but(score=score, score_name=settings.name.strip()))
    draft.say(f"The plan: {describe_plan(draft)}")


@move_kind
def _start_over(draft: Draft) -> None:
    draft.name("The crew turns to another score")
    finish_score(draft)
    begin_score(draft)


def describe_plan(game: Game) -> str:
    score = game.table.score
    against = f" against {game.name_of(score.target)}" if score.target else ""
    detail = f". {capital(score.detail)}" if score.detail else ""
    return f"{capital(score.plan)}{against}{detail}"


@RULES.prompt
class Plan(PromptKind):
    """Asks for the score's name, plan, detail and target."""

    id = "plan"
    settings = PlanSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return "The plan"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        score, factions = game.table.score, named(game.campaign.factions.values())
        targets = {"": "No faction", **factions}
        hint = "Their preferred operation: +1d to gather information, and a free activity"
        target = Pick("target", "No faction", targets, score.target, menu=True, row="Target")
        return [
            Words("name", "Name the score", game.table.score_name),
            Pick("plan", "Plan", labelled(PLANS), score.plan, row="Plan", for_player=True),
            Words("detail", PLANS.get(PlanSettings.of(prompt).plan, "The detail"), score.detail),
            *([target] if factions else []),
            Toggle("on_grounds", "Hunting grounds", score.on_grounds, row="Target", hint=hint),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [Offer("That is the plan", move(_settle_plan, prompt), for_gm=True)]


def _opening(choice: Choice) -> str:
    return choice.outcome.pick("desperate", "risky", "controlled", "controlled")


@RULES.roll
class Engagement(RollKind):
    """The roll that sets the crew's position at the first obstacle."""

    id = "engagement"
    name = "Engagement roll"
    settings = EngagementSettings

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        plan = "" if game.table.score.over else game.table.score.plan
        plans = {"": "No plan", **labelled(PLANS)}
        return [
            Pick("plan", "No plan", plans, plan, menu=True, row="Plan"),
            *(
                Toggle(key, label, row="For" if dice > 0 else "Against")
                for key, (label, dice) in _FACTORS.items()
            ),
            Count("other", "Tier and the like", -6, 6, row="Other"),
        ]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        settings = EngagementSettings.of(roll)
        factors = [
            Term(label.lower(), dice)
            for key, (label, dice) in _FACTORS.items()
            if getattr(settings, key)
        ]
        other = [Term("other", settings.other)] if settings.other else []
        return [Term("Luck", 1), *factors, *other]

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return capital(position_name(game, _opening(choice)))

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        if choice.outcome is Outcome.CRITICAL:
            return "The first obstacle is already behind them."
        return "That is where they stand at the first obstacle."

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        set_phase(draft, "score")
        table = draft.table.noting("score", self.id, note=self.headline(draft, roll, choice))
        score = table.score.but(plan=EngagementSettings.of(roll).plan)
        draft.put(table.but(score=score, next_position={CREW: _opening(choice)}))


@RULES.after(choose_load)
def _note_load(draft: Draft, who: Id, load: Load) -> None:
    if not draft.table.done("score", "load", who):
        draft.put(draft.table.noting("score", "load", who))


_LOOKS = {
    "light": "Quick, and passes for anyone",
    "normal": "Plainly up to something",
    "heavy": "Slow, and plainly on a job",
}


def _chosen_load(game: Game, character: Character) -> Load | None:
    return character.load if game.table.done("score", "load", character.id) else None


def load_refusal(game: Game, character: Character, load: Load) -> str:
    """Refuse the load already chosen for this score: choosing it again would clear the items."""
    again = load == _chosen_load(game, character)
    return f"{character.name} has that load already." if again else ""


def _load_item(game: Game, character: Character) -> ChecklistItem:
    limits = {load: load_limit(game, character, load) for load in LOADS}
    chosen = _chosen_load(game, character)
    offers = [
        Offer(
            f"{capital(load)} {limit}",
            move(choose_load, character.id, load),
            refusal=load_refusal(game, character, load),
            chosen=load == chosen,
            hint=_LOOKS[load],
        )
        for load, limit in limits.items()
    ]
    detail = f"{capital(chosen)} load, up to {limits[chosen]}" if chosen else "Not chosen yet"
    return ChecklistItem(
        character.name,
        detail,
        done=bool(chosen),
        offers=offers,
        question="Choose a load",
        who=character.id,
    )


@RULES.amend(checklist)
def _checklist(items: list[ChecklistItem], game: Game) -> list[ChecklistItem]:
    if game.table.phase != "plan":
        return items
    planned = bool(game.table.score.plan)
    plan = [Offer("Change the plan" if planned else "Choose the plan", move(ask_once, Plan.id))]
    if game.at_table:
        plan.append(Offer("Gather information", move(open_roll, "gather information")))
    if game.at_table and grounds_activity_left(game):
        work = move(ask_once, Flashback.id, downtime=True)
        plan.append(Offer("Free activity…", work, hint="One, for the hunting grounds"))
    detail = describe_plan(game) if planned else "A target, a plan and a detail"
    engage = Offer("Roll engagement", move(open_roll, Engagement.id))
    return [
        *items,
        ChecklistItem(game.table.score_name or "The plan", detail, done=planned, offers=plan),
        *(_load_item(game, one) for one in game.at_table),
        score_item(game, Engagement.id, "Engagement", "Cut to the first obstacle", engage),
    ]


@RULES.amend(roll_offers)
def _roll(offers: list[Offer], game: Game) -> list[Offer]:
    return [*offers, Offer(Engagement.name, move(open_roll, Engagement.id))]


@RULES.amend(table_offers)
def _table(offers: list[Offer], game: Game) -> list[Offer]:
    if game.table.phase == "plan" and game.table.deeds.get("score"):
        return [
            Offer("Plan another score", move(_start_over), hint="Drops this one, unpaid"),
            *offers,
        ]
    return offers
