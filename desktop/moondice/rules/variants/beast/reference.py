"""The Beast's entries in the rules reference. An option is listed while someone uses it."""

from dataclasses import replace
from functools import partial

from moondice.rules.core.handbook.reference import RuleEntry, reference
from moondice.rules.engine.game import Game
from moondice.rules.engine.points import Rules
from moondice.rules.variants.beast.options import OPTIONS
from moondice.rules.variants.beast.state import NAME, beast_of
from moondice.rules.words import listed

RULES = Rules()

_entry = partial(RuleEntry, variant=NAME, silver=True)

_BASE = (
    _entry(
        "Moon dice",
        NAME,
        "A werewolf starts with one moon die and an empty clock of 4, and throws the whole moon "
        "pool with every roll on their own ratings. The player picks the die that counts, and may "
        "always refuse. Each moon die used colours the outcome, marks a wedge and adds a die. "
        "Two 6s of either colour make a critical, but the black dice of a zero pool never help.",
        ids=("BEAST-1", "BEAST-2", "BEAST-3", "BEAST-4", "BEAST-5"),
        phases=("free play", "score"),
    ),
    _entry(
        "Transformation",
        NAME,
        "A full clock brings the change. Resisting, without moon dice, buys the rest of the scene. "
        "The GM then plays the Beast: let it wreck things, and spare the crew. In a score, each "
        "moon die held is 1 more heat; between scores, it is a Run Amok that costs no activity. "
        "They start afresh, with no wedges and one moon die.",
        ids=("BEAST-6", "BEAST-7"),
        phases=("score", "aftermath"),
    ),
    _entry(
        "Run Amok",
        NAME,
        "For one activity, the Beast has a night out. The highest moon die says what it did, and "
        "they wake with no wedges and one moon die.",
        ids=("BEAST-8", "BEAST-9", "BEAST-10", "BEAST-11", "BEAST-12"),
        table=(
            ("Best", "What comes of it"),
            ("1–3", "Someone pays 1 coin. If nobody can, it counts as 4–5."),
            ("4–5", "A Fear clock of 4, or 4 more. Until it fills: +1 heat a score, −1 on vice."),
            ("6", "Hunters: Tier II at −1; then −1 status; then +1 Tier; then −3."),
            ("Critical", "An ally or enemy is infected, or a foe or loved one finds out."),
        ),
        phases=("downtime",),
    ),
    _entry(
        "Other themes",
        NAME,
        "It need not be a wolf. Pick a pact, a weapon, a second self or a limit break, or write "
        "names of your own. A hero keeps control when the clock fills, and draws no heat.",
        ids=("BEAST-21",),
    ),
)


@RULES.amend(reference)
def _entries(entries: list[RuleEntry], game: Game) -> list[RuleEntry]:
    beasts = [(who, beast) for who in game.campaign.characters if (beast := beast_of(game, who))]
    # The GM screen has no room for rules that nobody at the table uses.
    ours = list(_BASE) if beasts else [replace(one, phases=()) for one in _BASE]
    for option, about in OPTIONS.items():
        if names := [game.name_of(who) for who, beast in beasts if beast.has(option)]:
            text = f"{about.summary} In force for {listed(names)}."
            ours.append(_entry(about.name, NAME, text, ids=(about.rule,)))
    return [*entries, *ours]
