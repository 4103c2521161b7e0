"""A crew in the middle of a score, to try the app on."""

from importlib.resources import files

from moondice.campaign.rulebook import RULEBOOK, switch_on_defaults
from moondice.campaign.sample_notebook import write_notebook
from moondice.campaign.storage.file import picture_key
from moondice.rules.content import content
from moondice.rules.core.character.creation import Concept, create_character
from moondice.rules.core.character.load import carry, choose_load
from moondice.rules.core.clocks.progress import add_clock, fill_clock
from moondice.rules.core.crew.founding import Charter, found_crew
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.handouts import add_letter, add_picture
from moondice.rules.core.table.homebrew import start_situation
from moondice.rules.engine.game import Draft, Game, play
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import Campaign
from moondice.rules.model.character import Harm, Load
from moondice.rules.model.clock import Visibility
from moondice.rules.model.crew import CREW
from moondice.rules.model.handout import Pin
from moondice.rules.model.perk import Perk
from moondice.rules.model.table import TABLE, Score, Table
from moondice.rules.variants.beast.curse import make_werewolf, set_beast

_SITUATION = "War in Crow's Foot"
_CLOCKS: tuple[tuple[str, int, int, Visibility], ...] = (
    ("The guards are alerted", 3, 6, "shown"),
    ("Crack the vault", 5, 8, "shown"),
    ("The tide turns", 1, 4, "name only"),
    ("The buyer sells them out", 4, 6, "hidden"),
)
_PINS = (
    ("The river door", 0.312, 0.77, True),
    ("The practice hall", 0.344, 0.24, True),
    ("The vault", 0.725, 0.24, True),
    ("Two guards at cards", 0.52, 0.6, False),
    ("A loose flagstone", 0.24, 0.58, False),
)
_LETTER = """The river door is above water for one hour after midnight.

Bring me the ledger with the green spine, and do not read it. Whatever else you find there is yours.

— A friend of the family"""


def sample_map() -> bytes:
    return (files("moondice_resources") / "maps" / "vault.png").read_bytes()


def sample_campaign(edition: str = "published") -> Campaign:
    """The sample, made by playing ordinary moves with whichever packs are installed."""
    empty = Campaign(table=Table(name="The sample campaign"))
    return play(Game(empty, RULEBOOK), _set_up, edition).campaign


def _set_up(draft: Draft, edition: str) -> None:
    switch_on_defaults(draft, edition)
    _scoundrels(draft)
    _handouts(draft)
    for name, filled, size, visibility in _CLOCKS:
        fill_clock(draft, add_clock(draft, name, size, visibility=visibility).id, filled)
    if _SITUATION in content(draft).situations:
        start_situation(draft, _SITUATION)
    _crew(draft, "Thieves" if edition == "quick-start" else "Shadows")
    factions = [*draft.campaign.factions, None, None]
    score = Score(plan="stealth", detail="The river door, at low tide", target=factions[1])
    scene = "The vault under the sword school"
    edit(draft, TABLE, phase="score", evening=1, evening_open=True, scene=scene)
    edit(draft, TABLE, score=score, score_name="The vault")
    write_notebook(draft)


def _handouts(draft: Draft) -> None:
    cellars = add_picture(draft, "The school’s cellars", picture_key(sample_map()))
    pins = tuple(Pin(name=name, x=x, y=y, shown=shown) for name, x, y, shown in _PINS)
    draft.put(cellars.but(pins=pins))
    add_letter(draft, "The buyer’s note", _LETTER)


def _crew(draft: Draft, crew_type: str) -> None:
    packs = content(draft)
    factions = [one.name for one in draft.campaign.factions.values()]
    backer, target, landlord = factions[:3] if len(factions) >= 3 else ("", "", "")
    charter = Charter(
        name="The Lantern Moths",
        type=crew_type if crew_type in packs.crews else "",
        reputation="Daring",
        lair="A loft over a candle works",
        hunting_grounds="The counting houses by the canal",
        preferred_operation="Burglary",
        ability=_named(packs.crew_type_abilities(""), "Second Story"),
        upgrades=tuple(name for name in ("Boat", "Workshop") if name in packs.upgrades),
        contact="Odile Farthing",
        landlord=landlord,
        helper=backer,
        wronged=target,
    )
    found_crew(draft, charter)
    edit(draft, CREW, rep=4, heat=3, xp=3)


def _named(perks: list[Perk], name: str) -> Perk | None:
    return next((perk for perk in perks if perk.name == name), None)


def _scoundrel(draft: Draft, concept: Concept, ability: str, load: Load, *items: str) -> Id:
    """Here `concept.dots` holds every action dot, including those that the playbook gives."""
    packs = content(draft)
    playbook = concept.playbook if concept.playbook in packs.playbooks else ""
    perk = _named(packs.borrowable(), ability)
    who = create_character(draft, concept.but(playbook=playbook, dots={}, ability=perk))
    edit(draft, who, actions=concept.dots)
    choose_load(draft, who, load)
    for place, item in enumerate(draft.character(who).items):
        if item.name in items:
            carry(draft, who, place, True)
    return who


def _scoundrels(draft: Draft) -> None:
    concept = Concept(
        name="Wren",
        playbook="Lurk",
        look="Slight and sleepless, in a coat too big for her",
        background="Underworld",
        dots={"hunt": 1, "survey": 1, "finesse": 1, "prowl": 2, "skirmish": 1, "attune": 1},
        friend="Nell Rushlight",
        rival="Osric Tarn",
        vice="Stupor",
        purveyor="A wolfsbane seller",
    )
    wren = _scoundrel(draft, concept, "Shadow", "light", "Fine lockpicks", "Burglary Gear")
    ankle = Harm(level=2, name="Twisted ankle")
    edit(draft, wren, stress=5, traumas=("Haunted",), harm=(ankle,), coin=1, stash=6)
    edit(draft, wren, xp={"playbook": 3, "prowess": 2})
    make_werewolf(draft, wren)
    set_beast(draft, wren, filled=1, pool=2)

    concept = Concept(
        name="Brack",
        playbook="Cutter",
        look="Broad, patient, twice-broken nose",
        background="Labor",
        dots={"survey": 1, "prowl": 1, "skirmish": 2, "wreck": 1, "command": 2},
        friend="Hob Kettle",
        rival="Dagny Pike",
        vice="Obligation",
        purveyor="His sister’s five children",
    )
    brack = _scoundrel(draft, concept, "Battleborn", "heavy", "Fine hand weapon", "Armor")
    edit(draft, brack, stress=2, coin=2, stash=4, xp={"playbook": 2})

    concept = Concept(
        name="Tallow",
        playbook="Whisper",
        look="Wax-pale, and listening to someone else",
        background="Academic",
        dots={"study": 2, "survey": 1, "tinker": 1, "attune": 2, "consort": 1},
        friend="Perpetua Slake",
        rival="Emeric Mordaunt",
        vice="Weird",
        purveyor="A voice in the cistern",
    )
    tallow = _scoundrel(draft, concept, "Iron Will", "normal", "Fine spirit mask")
    drained = Harm(level=1, name="Drained")
    edit(draft, tallow, stress=6, traumas=("Cold", "Obsessed"), harm=(drained,), stash=2)
    edit(draft, tallow, xp={"playbook": 5, "resolve": 4})

    concept = Concept(
        name="Isolde",
        playbook="Slide",
        look="Last season’s silk, worn like next season’s",
        background="Noble",
        dots={"study": 1, "finesse": 1, "prowl": 1, "consort": 2, "sway": 2},
        friend="Florian Carrow",
        rival="Sabine Yarrow",
        vice="Luxury",
        purveyor="A dressmaker who gives credit",
    )
    isolde = _scoundrel(draft, concept, "Rook's Gambit", "light", "Fine disguise kit")
    edit(draft, isolde, stress=1, coin=3, stash=11, xp={"playbook": 1})
