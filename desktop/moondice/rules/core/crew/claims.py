"""Claims, on the map and off it (CORE-CREW-6)."""

from typing import NamedTuple

from moondice.rules.content import content, copy_as
from moondice.rules.core.character.abilities import read_perk
from moondice.rules.core.crew.factions import shift_status
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.crew import Claim, Crew, are_neighbours
from moondice.rules.model.pending import Prompt

RULES = Rules()

LOSERS_GRUDGE = -2
PRISON_CLAIM = "prison claim"


def paths(crew: Crew) -> list[tuple[int, int]]:
    """The pairs of squares that connect."""
    squares = sorted(claim.square for claim in crew.claims if claim.square)
    closed = {frozenset(pair) for pair in crew.no_path}
    pairs = ((one, other) for one in squares for other in squares if one < other)
    return [pair for pair in pairs if are_neighbours(*pair) and frozenset(pair) not in closed]


def _reached(crew: Crew) -> set[int | None]:
    held = {one.square for one in crew.claims if one.held}
    reached = {one.square for one in crew.claims if one.lair}
    links = [link for one, other in paths(crew) for link in ((one, other), (other, one))]
    while more := {to for start, to in links if start in reached and start in held} - reached:
        reached |= more
    return reached


def in_reach(crew: Crew, claim: Claim) -> bool:
    """Whether a path leads to the claim from the lair, through claims that are held."""
    return claim.square is not None and claim.square in _reached(crew)


class Square(NamedTuple):
    """A claim as it is drawn. Nothing in it is secret."""

    number: int
    name: str
    note: str
    held: bool
    in_reach: bool
    lair: bool


class Chart(NamedTuple):
    """The claims map as it is drawn: its squares, and the paths between them."""

    squares: tuple[Square, ...]
    paths: tuple[tuple[int, int], ...]


def claims_chart(game: Game) -> Chart:
    crew, reached = game.crew, _reached(game.crew)
    squares = []
    for claim in crew.claims:
        if claim.square:
            note = game.name_of(claim.owner) if claim.owner else claim.summary
            if claim.lair:
                note = crew.lair if claim.held else "Lost: no claim works"
            near = claim.square in reached
            squares.append(Square(claim.square, claim.name, note, claim.held, near, claim.lair))
    return Chart(tuple(squares), tuple(paths(crew)))


def _write(draft: Draft, place: int, claim: Claim) -> None:
    claims = draft.crew.claims
    draft.put(draft.crew.but(claims=(*claims[:place], claim, *claims[place + 1 :])))


@move_point
def seize_claim(draft: Draft, place: int, loser: Id = "") -> None:
    claim = draft.crew.claims[place]
    _write(draft, place, claim.but(held=True, owner=None))
    draft.say(f"The crew takes {claim.name}" + (f" from {draft.name_of(loser)}" if loser else ""))


@move_point
def lose_claim(draft: Draft, place: int, winner: Id = "") -> None:
    claim = draft.crew.claims[place]
    _write(draft, place, claim.but(held=False, owner=winner or None))
    draft.say(f"The crew loses {claim.name}" + (f" to {draft.name_of(winner)}" if winner else ""))
    if claim.lair:
        draft.say("Until it has a lair again, no claim gives anything")


@move_kind
def set_owner(draft: Draft, place: int, owner: Id) -> None:
    claim = draft.crew.claims[place]
    _write(draft, place, claim.but(owner=owner or None))
    draft.say(f"{claim.name} belongs to {draft.name_of(owner) or 'nobody in particular'}")


@move_kind
def add_claim(draft: Draft, claim: Claim) -> None:
    _write(draft, len(draft.crew.claims), claim)
    draft.say(f"New claim: {claim.name}")


@move_kind
def write_claim(draft: Draft, words: str, place: int | None = None) -> None:
    """Make a claim from typed words. It replaces the one at `place`, or else goes off the map."""
    perk = read_perk(words)
    claim = copy_as(Claim, perk if perk.summary else content(draft).claim(perk.name))
    if place is None:
        add_claim(draft, claim)
    else:
        old = draft.crew.claims[place]
        _write(draft, place, claim.but(square=old.square, held=old.held, owner=old.owner))
        draft.say(f"{old.name} is now {claim.name}")


@move_kind
def strike_claim(draft: Draft, place: int) -> None:
    claims = draft.crew.claims
    draft.put(draft.crew.but(claims=claims[:place] + claims[place + 1 :]))
    draft.say(f"Struck out {claims[place].name}")


@point
def claim_offers(game: Game, place: int) -> list[Offer]:
    """The menu on a claim."""
    claim = game.crew.claims[place]
    strike = [] if claim.square else [Offer("Strike it out", move(strike_claim, place))]
    if claim.held:
        return [Offer("Lose it", move(lose_claim, place)), *strike]
    seize = move(ask_once, SeizeClaim.id, place=place, name=claim.name)
    return [Offer("Seize it…", seize), Offer("Mark it as held", move(seize_claim, place)), *strike]


class SeizeSettings(CommonSettings):
    """The claim that is seized, and the factions that care."""

    place: Whole = 0  # its index among the crew's claims
    name: str = ""  # its name, to detect that another claim has since taken that index
    loser: Id = ""
    grudge: bool = False  # the loser's status drops
    pleased: Id = ""  # an enemy of the loser's, whose status rises


@move_kind
def _seize(draft: Draft, prompt: Prompt) -> None:
    settings = SeizeSettings.of(prompt)
    loser = settings.loser
    seize_claim(draft, settings.place, loser)
    if loser and settings.grudge:
        shift_status(draft, loser, LOSERS_GRUDGE)
    if settings.pleased:
        shift_status(draft, settings.pleased, 1)


@RULES.prompt
class SeizeClaim(PromptKind):
    """Asks whom a claim is taken from, and whose status changes."""

    id = "seize claim"
    settings = SeizeSettings

    def _claim(self, game: Game, prompt: Prompt) -> Claim:
        return game.crew.claims[SeizeSettings.of(prompt).place]

    def stale(self, game: Game, prompt: Prompt) -> bool:
        settings = SeizeSettings.of(prompt)
        if settings.place >= len(game.crew.claims):
            return True
        claim = self._claim(game, prompt)
        return claim.held or claim.name != settings.name

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"Seize {SeizeSettings.of(prompt).name}"

    def text(self, game: Game, prompt: Prompt) -> str:
        claim = self._claim(game, prompt)
        far = "" if in_reach(game.crew, claim) else "No path leads here, so the score is harder."
        return f"{claim.summary} {far}".strip()

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        factions, owner = named(game.campaign.factions.values()), self._claim(game, prompt).owner
        loser = SeizeSettings.of(prompt).loser
        enemies = {id: f"+1 with {factions[id]}" for id in factions if id != loser}
        return [
            Pick("loser", "From", {"": "Nobody", **factions}, owner, menu=True, row="From"),
            Toggle("grudge", "−2 status", default=True, row="From"),
            Pick("pleased", "Pleased", {"": "Nobody", **enemies}, menu=True, row="Pleased"),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [Offer("Take it", move(_seize, prompt))]


@move_kind
def ask_for_prison_claim(draft: Draft) -> None:
    ask(draft, PRISON_CLAIM)
