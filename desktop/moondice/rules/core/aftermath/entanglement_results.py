"""The twelve entanglements, and each way out of them (CORE-ENT-2)."""

from collections.abc import Callable
from typing import NamedTuple

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.aftermath.answer_order import AftermathSettings, heat_to_come
from moondice.rules.core.aftermath.prison import GivenUp
from moondice.rules.core.crew.claims import lose_claim
from moondice.rules.core.crew.factions import ALLIES, faction_tier, set_status, shift_status
from moondice.rules.core.crew.funds import pay_together, pooled_coin
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.crew.rep import crew_tier, gain_rep, lose_hold
from moondice.rules.core.score.consequences import threaten
from moondice.rules.engine.controls import Control, Count, Offer, Pick, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import RollSettings
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.character import Character
from moondice.rules.model.crew import Crew
from moondice.rules.model.faction import WAR, Faction
from moondice.rules.model.pending import Prompt, Roll

RULES = Rules()


class EntanglementSettings(AftermathSettings):
    """Which entanglement the crew faces, and whom it involves."""

    among: str = ""  # the names that the roll gave, joined by commas
    which: str = ""  # the name chosen from `among`
    faction: Id = ""
    tier: Whole = 0  # the foe's Tier, if the campaign has no faction to pick
    suspect: Id = ""  # empty for someone outside the crew
    npc: Id = ""  # who changes sides
    claim: Whole = 0  # the claim to cede, as an index into the crew's claims


class EntanglementRule(NamedTuple):
    """One entanglement: its description, its ways out, and the controls that those need."""

    text: str
    options: Callable[[Game, Prompt], list[Offer]]
    controls: Callable[[Game, Prompt], list[Control]] = lambda game, prompt: []


@move_kind
def _nothing(draft: Draft) -> None:
    """For an option that changes no sheet: it is only named in the journal."""


@move_kind
def _hand_over(draft: Draft, coin: int, rep: int) -> None:
    pay_together(draft, coin)
    gain_rep(draft, -rep)


def _pay(game: Game, coin: int = 0, rep: int = 0) -> Offer:
    refusal = ""
    if coin > pooled_coin(game):
        refusal = f"Between them they have {pooled_coin(game)} coin."
    elif rep > game.crew.rep:
        refusal = f"The crew has {game.crew.rep} rep."
    price = " and ".join(f"{n} {what}" for what, n in (("rep", rep), ("coin", coin)) if n)
    return Offer(f"Pay {price or 'nothing'}", move(_hand_over, coin, rep), refusal=refusal)


def _lose_rep(rep: int) -> Offer:
    return Offer(f"Lose {rep} rep", move(gain_rep, -rep))


def _faction_pick(game: Game, fits: Callable[[Faction], bool]) -> list[Control]:
    """A choice among the factions that fit, lowest status first; nothing if none does."""
    factions = sorted(filter(fits, game.campaign.factions.values()), key=lambda one: one.status)
    return [Pick("faction", "Faction", named(factions), menu=True, row="Who")] if factions else []


def _foe_controls(game: Game, prompt: Prompt) -> list[Control]:
    rivals = EntanglementSettings.of(prompt).which == "Rivals"
    picks = _faction_pick(game, lambda one: one.status == 0 if rivals else one.status < 0)
    picks = picks or _faction_pick(game, lambda one: True)
    return picks or [Count("tier", "Their Tier", 0, 6, 1, row="Who")]


def _foe_tier(game: Game, prompt: Prompt) -> int:
    settings = EntanglementSettings.of(prompt)
    faction = game.campaign.factions.get(settings.faction)
    return faction_tier(game, faction) if faction else settings.tier


def _refuse(prompt: Prompt) -> Offer:
    faction = EntanglementSettings.of(prompt).faction
    return Offer(
        "Refuse: −1 status", move(shift_status, faction, -1) if faction else move(_nothing)
    )


def _go_to_war(prompt: Prompt) -> Offer:
    faction = EntanglementSettings.of(prompt).faction
    return Offer("Go to war", move(set_status, faction, WAR) if faction else move(_nothing))


def _suspect_pick(game: Game, prompt: Prompt) -> list[Control]:
    """An interrogation is of one of the crew; the usual suspects are more often outsiders."""
    people, outsider = named(game.at_table), {"": "Someone outside the crew"}
    options = (
        people
        if people and EntanglementSettings.of(prompt).which == "Interrogation"
        else outsider | people
    )
    return [Pick("suspect", outsider[""], options, menu=True, row="Who")]


@move_kind
def _give_up(draft: Draft) -> None:
    add_heat(draft, -draft.crew.heat)
    ask(draft, GivenUp.id)


def _arrest(game: Game, prompt: Prompt) -> list[Offer]:
    return [
        _pay(game, game.crew.wanted + 3),
        Offer(
            "Give someone up",
            move(_give_up),
            hint="Heat goes to 0",
            refusal=heat_to_come(game, prompt),
        ),
        Offer("Evade them", move(_nothing), hint=f"A squad of scale {game.crew.wanted} or more"),
    ]


def _cooperation(game: Game, prompt: Prompt) -> list[Offer]:
    ally = game.campaign.factions.get(EntanglementSettings.of(prompt).faction)
    if ally is None or ally.status != ALLIES:
        return [Offer("No ally calls", move(_nothing))]
    return [Offer("Do the favor", move(_nothing)), _lose_rep(ally.tier), _refuse(prompt)]


def _contact_pick(game: Game, prompt: Prompt) -> list[Control]:
    ties = [*game.crew.ties, *(tie for one in game.at_table for tie in one.ties)]
    known = {tie.npc: game.name_of(tie.npc) for tie in ties if tie.role != "rival"}
    return [Pick("npc", "Someone else", {**known, "": "Someone else"}, menu=True, row="Who")]


@move_kind
def _defect(draft: Draft, npc: Id) -> None:
    sheets: list[Crew | Character] = [draft.crew, *draft.campaign.characters.values()]
    for sheet in sheets:
        if any(tie.npc == npc for tie in sheet.ties):
            ties = tuple(tie.but(role="rival") if tie.npc == npc else tie for tie in sheet.ties)
            draft.put(sheet.but(ties=ties))
            draft.say(f"{draft.name_of(npc)} is now a rival of {sheet.name}")


@move_kind
def _beaten(draft: Draft, who: Id) -> None:
    if who:
        threaten(draft, who, "harm", 2, name="Beaten", private=draft.secret)
        threaten(draft, who, "heat", 3, name="Talked", private=draft.secret)
    else:
        add_heat(draft, 3)


def _bribe_or_questioning(coin: int, beating: bool) -> Callable[[Game, Prompt], list[Offer]]:
    def options(game: Game, prompt: Prompt) -> list[Offer]:
        suspect = EntanglementSettings.of(prompt).suspect if beating else ""
        roll = move(open_roll, Questioning.id, beating=beating, suspect=suspect)
        return [_pay(game, coin), Offer("Let them be questioned", roll)]

    return options


class QuestioningSettings(RollSettings):
    """Who is questioned, and how roughly."""

    dice: Whole = 0
    beating: bool = False  # a 4 or 5 gives harm instead of heat
    suspect: Id = ""  # the character who would take that harm


@RULES.roll
class Questioning(RollKind):
    """The fortune roll for how much someone tells the law."""

    id = "questioning"
    name = "Questioning"
    settings = QuestioningSettings

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        return [Count("dice", "How well they hold up", 0, 9, 2, row="Dice")]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return [Term("Nerve", QuestioningSettings.of(roll).dice)]

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        partial = "Level 2 harm" if QuestioningSettings.of(roll).beating else "+1 heat"
        return choice.outcome.pick("+2 heat", partial, "They say nothing", "They say nothing")

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        settings = QuestioningSettings.of(roll)
        add_heat(draft, choice.outcome.pick(2, 0 if settings.beating else 1, 0, 0))
        if settings.suspect and choice.outcome is Outcome.PARTIAL:
            threaten(draft, settings.suspect, "harm", 2, name="Beaten", private=roll.is_secret)


def _cedable_claims(game: Game) -> dict[str, str]:
    claims = enumerate(game.crew.claims)
    return {str(n): one.name for n, one in claims if one.held and not (one.lair or one.prison)}


def _force_controls(game: Game, prompt: Prompt) -> list[Control]:
    controls = _foe_controls(game, prompt)
    if claims := _cedable_claims(game):
        controls.append(Pick("claim", "Claim", claims, menu=True, row="Claim"))
    return controls


def _show_of_force(game: Game, prompt: Prompt) -> list[Offer]:
    settings = EntanglementSettings.of(prompt)
    war = _go_to_war(prompt)
    if not (claims := _cedable_claims(game)):
        return [Offer("Lose hold", move(lose_hold), hint="There is no claim to cede"), war]
    cede = move(lose_claim, settings.claim, settings.faction)
    return [Offer(f"Cede {claims[str(settings.claim)]}", cede), war]


def _flipped(game: Game, prompt: Prompt) -> list[Offer]:
    return [Offer("They defect", move(_defect, EntanglementSettings.of(prompt).npc))]


def _interrogation(game: Game, prompt: Prompt) -> list[Offer]:
    beaten = move(_beaten, EntanglementSettings.of(prompt).suspect)
    return [_pay(game, 3), Offer("Take the beating", beaten, hint="Resist each")]


def _rivals(game: Game, prompt: Prompt) -> list[Offer]:
    tier = _foe_tier(game, prompt)
    prices = [_pay(game, coin=tier), _pay(game, rep=tier)] if tier else [_pay(game)]
    return [*prices, _refuse(prompt)]


def _played_out(*labels: str) -> list[Offer]:
    return [Offer(label, move(_nothing)) for label in labels]


ENTANGLEMENTS = {
    "Arrest": EntanglementRule("An inspector comes with a warrant and a squad.", _arrest),
    "Cooperation": EntanglementRule(
        "An ally at +3 wants a favor. With no such ally, the crew is spared.",
        _cooperation,
        lambda game, prompt: _faction_pick(game, lambda one: one.status == ALLIES),
    ),
    "Demonic Notice": EntanglementRule(
        "A demon has a deal to propose.",
        lambda game, prompt: [
            *_played_out("Take the deal"),
            _lose_rep(3),
            *_played_out("Find other means"),
        ],
    ),
    "Flipped": EntanglementRule(
        "A contact, patron or client changes sides.",
        _flipped,
        _contact_pick,
    ),
    "Gang Trouble": EntanglementRule(
        "One of the crew’s own has made trouble.",
        lambda game, prompt: [
            _lose_rep(crew_tier(game) + 1),
            *_played_out("Punish one of them", "Suffer the payback"),
        ],
    ),
    "Interrogation": EntanglementRule(
        "One of the crew is taken in. Unpaid, the law deals level 2 harm and gains 3 heat.",
        _interrogation,
        _suspect_pick,
    ),
    "Questioning": EntanglementRule(
        "A hanger-on or contact is picked up.", _bribe_or_questioning(2, beating=False)
    ),
    "Reprisals": EntanglementRule(
        "An enemy strikes back. Buying them off takes 1 rep and 1 coin for each of their Tiers.",
        lambda game, prompt: [
            _pay(game, _foe_tier(game, prompt), _foe_tier(game, prompt)),
            *_played_out("Endure it", "Fight back"),
        ],
        _foe_controls,
    ),
    "Rivals": EntanglementRule(
        "A neutral faction leans on the crew, for 1 rep or 1 coin for each of its Tiers.",
        _rivals,
        _foe_controls,
    ),
    "Show of Force": EntanglementRule(
        "An enemy moves on a claim.", _show_of_force, _force_controls
    ),
    "Unquiet Dead": EntanglementRule(
        "A spirit has fastened on the crew.",
        lambda game, prompt: _played_out("Hire an occultist", "Handle it themselves"),
    ),
    "Usual Suspects": EntanglementRule(
        "Someone close to the crew is swept up.",
        _bribe_or_questioning(1, beating=True),
        _suspect_pick,
    ),
}
