"""The entanglement roll (CORE-ENT-1). Each result's rule is in `entanglement_results`."""

from dataclasses import replace

from moondice.rules.choices import Choice
from moondice.rules.core.aftermath.answer_order import HEAT, PAYOFF, first_answer, make_late
from moondice.rules.core.aftermath.entanglement_results import ENTANGLEMENTS, EntanglementSettings
from moondice.rules.core.owed import WAIVE, Owed, refused
from moondice.rules.core.perks import bonus_on
from moondice.rules.core.table.checklist import ChecklistItem, checklist, score_item
from moondice.rules.core.table.scenes import begin_score, close_item, set_phase
from moondice.rules.engine.additions import roll_offers
from moondice.rules.engine.controls import Control, Offer, Pick, labelled
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import RollSettings
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.words import listed, uncapital

RULES = Rules()

HEAT_COLUMNS = ("0–3", "4–5", "6+")
# A row for 1-3, 4-5 and 6; a column for each band of heat. It is code and not pack content,
# because each name has a rule of its own, and entanglements must work with no pack installed.
TABLE = (
    (
        ("Gang Trouble", "Usual Suspects"),
        ("Gang Trouble", "Questioning"),
        ("Flipped", "Interrogation"),
    ),
    (
        ("Rivals", "Unquiet Dead"),
        ("Reprisals", "Unquiet Dead"),
        ("Demonic Notice", "Show of Force"),
    ),
    (("Cooperation",), ("Show of Force",), ("Arrest",)),
)


def _column(game: Game) -> int:
    return (game.crew.heat > 3) + (game.crew.heat > 5)


def entanglements_for(game: Game, choice: Choice) -> tuple[str, ...]:
    return TABLE[choice.outcome.pick(0, 1, 2, 2)][_column(game)]


class EntanglementRollSettings(RollSettings):
    """For a crew whose ability lets it roll twice and choose."""

    first: str = ""  # on the second roll, the first roll's results, joined by commas


@RULES.roll
class EntanglementRoll(RollKind):
    """Rolls the wanted level, and looks the result up under the crew's heat."""

    id = "entanglement"
    name = "Entanglement"
    graded = False
    settings = EntanglementRollSettings

    def detail(self, game: Game, roll: Roll) -> str:
        column = f"heat {HEAT_COLUMNS[_column(game)]}"
        return f"{column}, the second roll" if EntanglementRollSettings.of(roll).first else column

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return [Term("Wanted", game.crew.wanted)]

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return listed(entanglements_for(game, choice), "or")

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        settings = EntanglementRollSettings.of(roll)
        names = [*filter(None, settings.first.split(",")), *entanglements_for(draft, choice)]
        if bonus_on(draft, roll, "second_entanglement") and not settings.first:
            draft.say("Roll again, and choose between the two")
            open_roll(draft, self.id, first=",".join(names), private=roll.is_secret)
            return
        names = list(dict.fromkeys(names))
        _close_in_checklist(draft, listed(names, "or"))
        ask(draft, Entanglement.id, among=",".join(names), private=roll.is_secret)


@move_kind
def _settle(draft: Draft, prompt: Prompt, way_out: Offer) -> None:
    settings = EntanglementSettings.of(prompt)
    draft.name(f"{settings.which}: {uncapital(way_out.label)}")
    if not settings.late:
        _close_in_checklist(draft, draft.title)
    way_out.move(draft)
    if draft.secret and (roll := draft.campaign.roll) and roll != draft.before.roll:
        draft.put(roll.set(private=True))


def _close_in_checklist(draft: Draft, note: str) -> None:
    """Players can be shown the checklist, so a private result is kept out of it."""
    if draft.table.phase == "aftermath":
        close_item(draft, EntanglementRoll.id, "Rolled in private" if draft.secret else note)


@RULES.prompt
class Entanglement(Owed):
    """Asks which of the rolled entanglements happens, and how the crew gets out of it."""

    id = "entangled"
    for_player = True
    waiver = WAIVE
    settings = EntanglementSettings

    def _among(self, prompt: Prompt) -> list[str]:
        return [
            name
            for name in EntanglementSettings.of(prompt).among.split(",")
            if name in ENTANGLEMENTS
        ]

    def title(self, game: Game, prompt: Prompt) -> str:
        return listed(self._among(prompt), "or")

    def text(self, game: Game, prompt: Prompt) -> str:
        return ENTANGLEMENTS[EntanglementSettings.of(prompt).which].text

    def public(self, game: Game, prompt: Prompt) -> bool:
        return not EntanglementSettings.of(prompt).private

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not self._among(prompt)

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        among = self._among(prompt)
        which = Pick("which", "Which", labelled(among), row="Which", folded=len(among) == 1)
        return [
            which,
            *ENTANGLEMENTS[which.fit(EntanglementSettings.of(prompt).which)].controls(game, prompt),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = EntanglementSettings.of(prompt)
        ways_out = ENTANGLEMENTS[settings.which].options(game, prompt)
        ways_out = refused(ways_out, first_answer(game, PAYOFF, HEAT, late=settings.late))
        return [replace(one, move=move(_settle, prompt, one)) for one in ways_out]


@RULES.after(begin_score)
def _mark_late(draft: Draft) -> None:
    make_late(draft, Entanglement.id)


def _roll_offer(game: Game, label: str) -> Offer:
    """The roll waits for the payoff and heat, since the new heat decides the table's column."""
    wait = first_answer(game, PAYOFF, HEAT)
    return Offer(label, move(open_roll, EntanglementRoll.id), refusal=wait)


@RULES.amend(roll_offers)
def _offer_roll(offers: list[Offer], game: Game) -> list[Offer]:
    return [*offers, _roll_offer(game, EntanglementRoll.name)]


@RULES.amend(checklist)
def _checklist(items: list[ChecklistItem], game: Game) -> list[ChecklistItem]:
    if game.table.phase != "aftermath":
        return items
    roll = _roll_offer(game, "Roll entanglement")
    detail = f"Wanted {game.crew.wanted}, at heat {game.crew.heat}"
    onward = [Offer("On to downtime", move(set_phase, "downtime"))]
    return [
        *items,
        score_item(game, EntanglementRoll.id, "Entanglement", detail, roll),
        ChecklistItem("Downtime", "Activities and vice", offers=onward),
    ]
