"""Making the crew (CORE-NEW-2, CORE-NEW-3)."""

from typing import Annotated, Self

from pydantic import Field

from moondice.rules.content import LAIR, content, look_up
from moondice.rules.core.character.abilities import take_ability
from moondice.rules.core.character.coin import spend_coin
from moondice.rules.core.crew.cohorts import NewCohort, add_cohort
from moondice.rules.core.crew.factions import add_faction, shift_status
from moondice.rules.core.crew.npcs import same_name, tie_to
from moondice.rules.core.crew.upgrades import mark_upgrade
from moondice.rules.core.owed import Owed
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import ask
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Id, whole
from moondice.rules.model.crew import CREW, MOST_TIER, Claim, Crew
from moondice.rules.model.faction import Faction
from moondice.rules.model.pack import CrewType
from moondice.rules.model.pending import Prompt
from moondice.rules.model.perk import Perk
from moondice.rules.words import NUMERALS

RULES = Rules()
STARTING_COIN = 2
CHOSEN_BOXES = 2
OPEN_SQUARE = "Open"
_WRITTEN = ("name", "reputation", "lair", "hunting_grounds", "preferred_operation")
# A blank sheet's map: turf on either side of the lair, and the rest to be written in.
_BLANK_MAP = (*[OPEN_SQUARE] * 6, "Turf", LAIR, "Turf", *[OPEN_SQUARE] * 6)


class Charter(Frozen):
    """The choices made so far for a new crew. Factions and people are given by name."""

    name: str = ""
    type: str = ""
    reputation: str = ""
    lair: str = ""
    hunting_grounds: str = ""
    preferred_operation: str = ""
    lines: dict[str, str] = Field(default_factory=dict)  # blanks on the sheet, by caption
    ability: Perk | None = None
    upgrades: tuple[str, ...] = ()
    cohort: bool = False  # in place of the two upgrades
    contact: str = ""

    landlord: str = ""  # whose hunting grounds they are
    tribute: Annotated[int, whole(0, 2)] = 0
    helper: str = ""  # who helped with an upgrade
    helper_paid: bool = False
    wronged: str = ""  # who was harmed by an upgrade
    wronged_paid: bool = False
    contact_ally: str = ""
    contact_enemy: str = ""
    contact_matters: bool = False  # ±2 in place of ±1
    # The Tiers of new factions, keyed by the field above that names each.
    # A prompt asks for the Tier of any new faction that is missing here.
    tiers: dict[str, Annotated[int, whole(0, MOST_TIER)]] = Field(default_factory=dict)

    def with_tier(self, part: str, tier: int) -> Self:
        """Set the Tier of the faction in the field `part`, under every field that names it."""
        name = getattr(self, part)
        same = [one for one in self.tiers if same_name(getattr(self, one), name)]
        return self.but(tiers=self.tiers | dict.fromkeys([*same, part], tier))

    def tier_of(self, name: str) -> int | None:
        parts = (part for part in self.tiers if same_name(getattr(self, part), name))
        return next((self.tiers[part] for part in parts), None)

    @property
    def dealings(self) -> list[tuple[str, int, int]]:
        """Each faction that is named, its change of status, and the coin paid to it."""
        weight = 1 + self.contact_matters
        dealings = [
            (self.landlord, self.tribute - 1, self.tribute),
            (self.helper, 1 + self.helper_paid, int(self.helper_paid)),
            (self.wronged, -2 + self.wronged_paid, int(self.wronged_paid)),
            (self.contact_ally, weight, 0),
            (self.contact_enemy, -weight, 0),
        ]
        return [one for one in dealings if one[0].strip()]

    @property
    def coin_left(self) -> int:
        return STARTING_COIN - sum(coin for _, _, coin in self.dealings)

    @property
    def boxes_left(self) -> int:
        return CHOSEN_BOXES - len(self.upgrades) - CHOSEN_BOXES * self.cohort


def is_founded(crew: Crew) -> bool:
    return bool(crew.type or crew.claims or crew.abilities or crew.upgrades)


def crew_type_of(game: Game, name: str) -> CrewType:
    """With no name, the blank crew type."""
    return look_up(content(game).crews, name, "crew type") if name else CrewType(name="Blank")


def claims_map(game: Game, crew_type: CrewType) -> tuple[Claim, ...]:
    packs, names = content(game), [name for row in crew_type.map for name in row] or _BLANK_MAP
    return tuple(
        packs.claim(name, square=square, lair=name == LAIR, held=name == LAIR)
        for square, name in enumerate(names, 1)
    )


@move_point
def set_crew_type(draft: Draft, name: str) -> None:
    """Replace the claims map. A held claim moves to a square of its name, or else off the map."""
    kind, crew = crew_type_of(draft, name), draft.crew
    if name == crew.type and any(one.square for one in crew.claims):
        return
    claims = list(claims_map(draft, kind))
    for old in (one for one in crew.claims if not one.lair and (one.held or not one.square)):
        free = (one for one in claims if one.square and not one.held and one.name == old.name)
        if old.held and (square := next(free, None)):
            claims[claims.index(square)] = square.but(held=True)
        else:
            claims.append(old.but(square=None))
    draft.put(crew.but(type=name, xp_trigger=kind.xp_trigger, claims=claims, no_path=kind.no_path))
    draft.say(f"{crew.name}: {name or 'a blank sheet'}")


def crew_lines(game: Game) -> dict[str, str]:
    """The crew type's text fields, such as a Cult's deity, and any kept from an earlier type."""
    kind = content(game).crews.get(game.crew.type)
    return dict.fromkeys(kind.lines if kind else (), "") | game.crew.lines


@move_kind
def write_line(draft: Draft, caption: str, words: str) -> None:
    crew, words = draft.crew, words.strip()
    if words != crew.lines.get(caption, ""):
        lines = crew.lines | {caption: words}
        draft.put(crew.but(lines={key: text for key, text in lines.items() if text}))
        draft.say(f"{crew.name}, {caption}: {words or 'none'}")


def known_faction(game: Game, name: str) -> Faction | None:
    return next((one for one in game.campaign.factions.values() if same_name(one.name, name)), None)


def _new_faction(draft: Draft, name: str, tier: int | None) -> Faction:
    faction = add_faction(draft, name, tier=tier or 0)
    if tier is None:
        ask(draft, WhichTier.id, faction.id)
    return faction


@move_kind
def _set_tier(draft: Draft, id: Id, tier: int) -> None:
    faction = draft.put(draft.find(id, Faction).but(tier=tier))
    draft.say(f"{faction.name}: Tier {NUMERALS[tier]}", faction)


@RULES.prompt
class WhichTier(Owed):
    """Asks for the Tier of a faction that was given only a name when the crew was made."""

    id = "faction tier"

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.about[0])}: which Tier?"

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return game.find(prompt.about[0], Faction).tier > 0

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        id = prompt.about[0]
        return [Offer(name, move(_set_tier, id, tier)) for tier, name in enumerate(NUMERALS)]


@move_kind
def found_crew(draft: Draft, charter: Charter) -> None:
    """A crew that has been played before it is founded keeps what it has earned."""
    if charter.coin_left < 0:
        raise RuleError(f"A new crew has only {STARTING_COIN} coin to pay factions with.")
    kind = crew_type_of(draft, charter.type)
    written = {key: text for key in _WRITTEN if (text := getattr(charter, key).strip())}
    crew = draft.put(draft.crew.but(coin=max(draft.crew.coin, STARTING_COIN), **written))
    draft.name(f"A new crew: {crew.name}")
    set_crew_type(draft, charter.type)
    for caption in kind.lines:
        if words := charter.lines.get(caption, "").strip():
            write_line(draft, caption, words)
    # Skip any starting upgrade whose pack has been removed.
    first = [name for name in kind.starts_with if name in content(draft).upgrades]
    for name in (*first, *charter.upgrades):
        mark_upgrade(draft, name)
    for gang in kind.gangs:
        add_cohort(draft, "", types=(gang,))
    if charter.cohort:
        ask(draft, NewCohort.id, boxes=CHOSEN_BOXES)
    if charter.ability:
        take_ability(draft, CREW, charter.ability)
    if charter.contact.strip():
        tie_to(draft, CREW, charter.contact, "contact")
    for name, status, coin in charter.dealings:
        faction = known_faction(draft, name) or _new_faction(draft, name, charter.tier_of(name))
        shift_status(draft, faction.id, status)
        spend_coin(draft, CREW, coin)
