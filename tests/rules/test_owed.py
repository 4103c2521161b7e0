"""What is owed does not depend on the order of answers."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.prompts import answer, ask, dismiss, show_prompt, waiting
from moondice.rules.engine.rolling import cancel_roll
from moondice.rules.engine.waiting import take_in_hand
from moondice.rules.errors import RuleError
from moondice.rules.variants.beast.state import BEAST
from tests.housemates import House
from tests.werewolves import Moonlit

THREE_TRAUMAS = ("Cold", "Soft", "Haunted")
# What the table answers, whenever it gets round to it: the first of these that is on offer.
ANSWERS = (
    *("Accept", "Retire", "They die", "Reckless", "Take", "Prison", "Hunt 0", "Told"),
    *("Let it happen", "Roll", "They come round", "It is told", "Wren pays", "Spend"),
    *("Let them be questioned", "Give someone up"),
)
BEST_DIE = {"beast wedges": "m1", "run amok": "m6", "questioning": "1", "incarceration": "1"}


class Careless(House, Moonlit):
    """A table that keeps its own ledger of what the rules say is owed."""

    def __init__(self, seed):
        super().__init__("beast", "greasing-palms", "retirement-bonus")
        self.rng = Random(seed)
        self.owed = Counter()  # the crew's: heat, transformations
        self.sheets = {}  # for each character, the fields that their sheet must end with
        self.wishes = {}  # a character's own answer to overindulging
        self.answers = {}  # what is entered, for each kind of prompt
        self.changes = set()

    def do(self, rule, /, *args, **kwargs):
        super().do(rule, *args, **kwargs)
        self.changes |= {one.who for one in self.prompts("transformed")}

    def fumble(self):
        """Answer, dismiss, throw or call off something that waits, picked at random."""
        things = [*waiting(self), *self.campaign.open_rolls]
        if not things:
            return False
        thing, careless = self.rng.choice(things), self.rng.random() < 0.4
        with suppress(RuleError):
            if thing.id.startswith("prompt"):
                self.do(dismiss, thing.id) if careless else self.decide(thing)
            else:
                self.do(take_in_hand, thing.serial)
                rest = " m1" if self.pool.moon_alone else " 1"
                dice = BEST_DIE[thing.kind] + rest * (self.pool.size - 1)
                self.do(cancel_roll) if careless else self.throw(dice)
        return True

    def decide(self, prompt):
        entered = self.answers.get(prompt.kind, {})
        labels = [one.label for one in show_prompt(self, prompt.id, entered).options]
        wanted = (self.wishes[prompt.who],) if prompt.kind == "overindulgence" else ANSWERS
        places = [n for start in wanted for n, one in enumerate(labels) if one.startswith(start)]
        assert places, f"{prompt.kind} offers {labels}"
        self.do(answer, prompt.id, places[0], entered)

    def transforms(self, who, heat):
        self.owed.update(heat=heat, transformations=1)
        self.sheets.setdefault(who, {})

    def overindulge(self, who, wish, dice="6 6", moon_used=None):
        self.wishes[who] = wish
        self.roll("vice", dice, who=who)
        if moon_used:
            self.choose(moon_used)


def last_push(table):
    """One push fills the clock and gives a fourth trauma."""
    who = table.wolf(name="Ash", filled=3, pool=4, stress=7, traumas=THREE_TRAUMAS)
    table.prowl(who, "1 1 1 m6 m1 m1 m1", 1, push=True)
    table.transforms(who, heat=5)
    table.sheets[who] = {"standing": "retired", "traumas": [*THREE_TRAUMAS, "Reckless"]}


def fatal_push(table):
    """The same with a fatal power, which leaves no retirement and so no parting gift."""
    who = table.wolf("fatal", name="Bell", filled=3, stress=7, stash=30, traumas=THREE_TRAUMAS)
    table.prowl(who, "1 1 1 m6", 1, push=True)
    table.transforms(who, heat=2)
    table.sheets[who] = {"standing": "dead"}


def last_wedge(table):
    who = table.wolf("unpredictable", name="Cole", filled=7, pool=4)
    table.prowl(who, "1 1 m6 m1 m1 m1", 1)
    table.transforms(who, heat=5)


def consequences(table):
    who = table.add("Dray")
    table.threaten(who, 2)
    table.threaten(who, 2, "heat")
    table.owed["heat"] += 2
    table.sheets[who] = {"harm_levels": [2]}


def bribe(table):
    who = table.add("Edda", stash=9)
    table.roll("grease palms", "1 1", who=who)
    table.sheets[who] = {"stash": 5}


def advance(table):
    who = table.add("Finn")
    table.do(mark_xp, who, "insight", 6)
    table.sheets[who] = {"actions": {"hunt": 1}}


def payoff(table):
    """It starts a war, which adds 1 to a contained score's 2."""
    table.answers["payoff"] = {"hurt": table.faction(status=-2), "haul": "minor"}
    table.follow("Payoff", "Work out")
    if table.rng.random() < 0.5:
        table.follow("Heat", "Work out")
    table.owed.update(heat=3, coin=2)


def questioning(table):
    table.do(ask, "entangled", among="Questioning")
    table.owed["heat"] += 2


def damages(table):
    who = table.wolf(coin=1)
    table.run_amok(who, "m2")
    table.sheets[who] = {"coin": 0}


def bragging(table):
    table.overindulge(table.add("Gale"), "Brag")
    table.owed["heat"] += 2


def dying_bender(table):
    who = table.add("Hob")
    table.overindulge(who, "Vanish")
    table.do(take_harm, who, 4)
    table.sheets[who] = {"standing": "dead"}


def moonlit_bender(table):
    """The moon die that overindulges also fills the clock. Its Run Amok draws the hunters."""
    who = table.wolf(name="Ives", filled=3, stress=2)
    table.overindulge(who, "Vanish", "1 m6", 1)
    table.transforms(who, heat=0)
    table.owed["hunts"] += 1
    table.sheets[who] = {"standing": "away"}


def arrest(table):
    who = table.add("Jory")
    table.answers["given up"] = table.answers["conviction"] = {"convict": who}
    table.do(ask, "entangled", among="Arrest")
    table.owed["heat"] = max(0, table.owed["heat"] // 9 - 1) * 9
    table.sheets[who] = {"standing": "prison", "traumas": ["Reckless"]}


EVENING = {
    "score": (last_push, fatal_push, last_wedge, consequences, bribe, advance),
    "aftermath": (questioning,),
    "downtime": (damages, bragging, dying_bender, moonlit_bender),
}


def play_out(table, chosen):
    for phase, debts in EVENING.items():
        table.do(set_phase, phase)
        if phase == "aftermath":
            payoff(table)
        for debt in debts:
            if debt in chosen:
                debt(table)
            while table.rng.random() < 0.5 and table.fumble():
                pass
    if arrest in chosen:
        arrest(table)
    if table.rng.random() < 0.3:
        table.do(set_phase, "score")  # the next one, with all that still waits
    for _ in range(2000):
        if not table.fumble():
            return
    pytest.fail(f"no way out of {[one.kind for one in waiting(table)]}")


@pytest.mark.parametrize("seed", range(40))
def test_no_order_of_answers_or_dismissals_escapes_what_is_owed(seed):
    """BEAST-6, BEAST-7, BEAST-9, BEAST-15, BEAST-18, CORE-PAY-1, CORE-STR-2, CORE-VICE-2."""
    table = Careless(seed)
    debts = [*(debt for debts in EVENING.values() for debt in debts), arrest]
    play_out(table, table.rng.sample(debts, table.rng.randint(1, 6)))
    crew, factions = table.crew, table.campaign.factions.values()
    paid = Counter(
        heat=9 * crew.wanted + crew.heat,
        coin=crew.coin,
        transformations=len(table.changes),
        hunts=sum(one.name == "The Hunters" for one in factions),
    )
    assert paid == table.owed
    for who, fields in table.sheets.items():
        sheet = table.character(who).to_data() | {"harm_levels": table.harm(who)}
        assert {key: sheet[key] for key in fields} == fields
        beast = BEAST.of(table.character(who))
        assert beast.lost or (beast.filled, beast.pool) == (0, 1)


def test_only_a_form_that_can_be_opened_again_or_an_idle_question_can_be_dismissed():
    """A new kind of prompt must be listed here, or be `Owed`."""
    kinds = RULEBOOK.in_force(tuple(RULEBOOK.variants)).prompts
    assert {id for id, kind in kinds.items() if kind.dismissible} == {
        *("advance a tier", "agent", "alias", "archived clocks", "bank", "beast shows"),
        *("blow to hold", "clock", "cohort", "conviction", "debt", "end evening", "faction hold"),
        *("faction projects", "factions turn", "flashback", "harm", "invoke harm"),
        *("item flashback", "lead a group", "liquidate", "maneuver", "mend armor", "moon dice"),
        *("move coin", "name consequence", "one last score", "pawn", "plan", "power", "recipe"),
        *("redeem", "rep is full", "ritual", "see the healer", "seize claim", "start evening"),
        *("swindle", "last time", "tick clock", "train", "upkeep"),
    }


def test_a_waiver_is_an_answer_that_the_journal_records():
    """CORE-VICE-2."""
    table = Careless(0)
    table.overindulge(table.add(), "")
    table.answer("overindulgence", "The GM waives it")
    assert (table.receipt.title, waiting(table)) == ("Wren overindulges (the GM waives it)", [])


def test_two_scores_whose_payoffs_waited_each_bring_their_heat():
    """CORE-HEAT-1."""
    table = Careless(0)
    for _ in range(2):
        table.enter("score", "aftermath")
        table.follow("Payoff", "Work out")
        table.enter("downtime")
    table.enter("plan")
    for _ in range(2):
        table.answer("payoff", "Abandoned")
    while table.fumble():
        pass
    assert table.crew.heat == 4


def test_the_entanglement_is_rolled_in_the_column_of_the_heat_that_waits():
    """CORE-ENT-1."""
    table = Careless(0)
    table.enter("score", "aftermath")
    table.follow("Heat", "Work out")
    assert table.step("Entanglement").offers[0].refusal == "Take the score’s heat first."
    table.answer("heat", "Take")
    assert not table.step("Entanglement").offers[0].refusal


def test_a_run_amok_that_was_set_up_does_not_wipe_out_a_transformation():
    """BEAST-6, BEAST-8."""
    table = Careless(0)
    who = table.wolf(filled=3)
    table.enter("downtime")
    table.activity(who, "Run Amok")
    table.tick(private=True)
    table.prowl(who, "1 1 m6", 1)
    assert not table.campaign.open_rolls and table.prompts("transformation")


def test_paying_a_debt_does_not_undo_the_retirement_that_it_forced():
    """HOUSE-9."""
    game = House("greasing-palms", "neck-deep")
    who = game.add(traumas=THREE_TRAUMAS)
    game.roll("grease palms", "1 1", who=who)
    game.set(who, coin=4)
    game.from_menu(who, "Pay off")
    assert game.labels("debt") == []


def test_a_cohort_that_is_not_recruited_gives_its_boxes_back():
    """CORE-CREW-5."""
    game = House()
    game.found("Shadows", cohort=True)
    game.do(dismiss, game.prompts("cohort")[0].id)
    assert game.card("upgrades").title == "2 upgrade boxes to mark"


@pytest.mark.parametrize("kind", ["reduce heat", "vice"])
def test_a_choice_that_waits_past_the_end_of_downtime_costs_no_more(kind):
    """CORE-DT-1, CORE-VICE-3."""
    table = Careless(0)
    who = table.wolf(
        coin=2, stress=6, traumas=("Cold",), actions={"sway": 1, "hunt": 1, "prowl": 1}
    )
    table.enter("downtime")
    table.roll(kind, "2 m6", who=who)
    table.enter("plan")
    table.choose(0)
    assert (table.character(who).coin, table.stress(who)) == (2, 4 if kind == "vice" else 7)
