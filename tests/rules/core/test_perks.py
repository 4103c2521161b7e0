"""Abilities, upgrades and claims that change a roll."""

import pytest

from moondice.rules.core.aftermath.entanglement_results import EntanglementSettings
from moondice.rules.core.downtime.vice import ViceSettings
from moondice.rules.core.perks import bonus, bonus_on
from moondice.rules.core.rolls.action import effect_of
from moondice.rules.engine.prompts import ask
from moondice.rules.model.perk import Bonus, Perk
from tests.equipped import Equipped

ACTION, INFORMATION = {"kind": "action", "trait": "prowl"}, {"kind": "gather information"}
RESISTANCE, ACQUIRE = {"kind": "resistance", "trait": "prowess"}, {"kind": "acquire asset"}
RECOVER = {"kind": "recover", "healer": "hired"}
COOLING, PRISON = {"kind": "reduce heat"}, {"kind": "incarceration"}


def action(trait, **settings):
    return {"kind": "action", "trait": trait, **settings}


def engagement(plan):
    return {"kind": "engagement", "plan": plan}


def cases(rows):
    return [pytest.param(*row[1:], id=f"{row[0]} {row[1]}") for row in rows]


def dice_gained(name, roll, toggle=False):
    """By a character who has this, over one who has nothing."""
    pools = []
    for equipped in (False, True):
        game = Equipped()
        who = game.add(actions={"prowl": 1})
        if equipped:
            game.give(name, who)
        settings = {**roll, **({} if roll["kind"] == "engagement" else {"who": who})}
        game.open(settings.pop("kind"), **settings)
        if toggle and game.toggles(name):
            game.switch(name)
        pools.append(game.pool.dice)
    return pools[1] - pools[0]


@pytest.mark.parametrize(
    ("name", "roll", "not_on"),
    cases(
        [
            ("PB-CUT", "Vigorous", RECOVER, ACTION),
            ("PB-LEE", "Physicker", RECOVER, ACTION),
            ("PB-SPI", "Jail Bird", PRISON, ACQUIRE),
            ("PB-WHI", "Iron Will", {**RESISTANCE, "trait": "resolve"}, RESISTANCE),
            ("CT-ASS", "Ironhook Contacts", PRISON, ACQUIRE),
            ("CT-ASS", "Infirmary", RECOVER, ACTION),
            ("CT-ASS", "City Records", engagement("stealth"), engagement("social")),
            ("CT-ASS", "Cover Identities", engagement("social"), engagement("transport")),
            ("CT-BRA", "Forged in the Fire", RESISTANCE, {"kind": "vice"}),
            ("CT-BRA", "Door Kickers", engagement("assault"), engagement("stealth")),
            ("CT-BRA", "Bluecoat Confederates", engagement("assault"), engagement("occult")),
            ("CT-BRA", "Warehouses", ACQUIRE, COOLING),
            ("CT-CUL", "Ancient Altar", engagement("occult"), engagement("assault")),
            ("CT-CUL", "Sacred Nexus", RECOVER, RESISTANCE),
            ("CT-HAW", "Cover Identities (Hawkers)", engagement("transport"), engagement("social")),
            ("CT-HAW", "Personal Clothier", engagement("social"), engagement("deception")),
            ("CT-SHA", "Pack Rats", ACQUIRE, COOLING),
            ("CT-SHA", "Slippery", COOLING, ACQUIRE),
            ("CT-SHA", "Secret Pathways", engagement("stealth"), engagement("assault")),
            ("CT-SMU", "Secret Routes", engagement("transport"), engagement("stealth")),
            ("CORE-JAIL-4", "Guard Payoff", PRISON, ACQUIRE),
        ]
    ),
)
def test_an_unconditional_die_applies_itself_and_leaks_nowhere(name, roll, not_on):
    assert (dice_gained(name, roll), dice_gained(name, not_on, toggle=True)) == (1, 0)


@pytest.mark.parametrize(
    ("name", "roll", "not_on"),
    cases(
        [
            ("PB-CUT", "Bodyguard", RESISTANCE, ACTION),
            ("PB-CUT", "Savage", action("command"), action("sway")),
            ("PB-HOU", "Scout", ACTION, RESISTANCE),
            ("PB-LUR", "Ambush", action("skirmish"), RESISTANCE),
            ("PB-LUR", "Daredevil", action("prowl", position="desperate"), ACTION),
            ("PB-LUR traded", "Daredevil", action("prowl", trade="effect"), ACQUIRE),
            ("PB-SLI", "Cloak & Dagger", action("sway"), RESISTANCE),
            ("PB-SLI", "Trust in Me", action("sway"), COOLING),
            ("PB-SPI", "Weaving the Web", {**INFORMATION, "trait": "consort"}, INFORMATION),
            ("PB-SPI engagement", "Weaving the Web", engagement("social"), action("consort")),
            ("PB-WHI", "Ghost Mind", INFORMATION, action("study")),
            ("PB-WHI", "Occultist", action("command"), action("attune")),
            ("CT-ASS", "Predators", engagement("deception"), engagement("assault")),
            ("CT-ASS", "Informants", INFORMATION, ACTION),
            ("CT-ASS", "Hagfish Farm", COOLING, ACQUIRE),
            ("CT-CUL", "Anointed", RESISTANCE, ACTION),
            ("CT-CUL healing", "Anointed", RECOVER, ACQUIRE),
            ("CT-CUL", "Conviction", ACTION, RESISTANCE),
            ("CT-CUL", "Ancient Tower", action("consort"), action("sway")),
            ("CT-CUL", "Spirit Well", action("attune"), action("study")),
            ("CT-CUL", "Sanctuary", action("command"), action("consort")),
            ("CT-HAW", "High Society", INFORMATION, ACTION),
            ("CT-HAW", "Luxury Venue", action("sway"), action("command")),
            ("CT-HAW", "Lookouts", action("survey"), action("study")),
            ("CT-SHA", "Second Story", engagement("stealth"), ACTION),
            ("CT-SHA", "Tavern", action("consort"), action("command")),
            ("CT-SHA", "Interrogation Chamber", action("sway"), action("consort")),
            ("CT-SMU", "Just Passing Through", action("sway"), RESISTANCE),
        ]
    ),
)
def test_a_die_that_depends_on_the_story_is_a_toggle_on_just_its_rolls(name, roll, not_on):
    assert dice_gained(name, roll) == 0
    assert (dice_gained(name, roll, toggle=True), dice_gained(name, not_on, toggle=True)) == (1, 0)


def test_a_dare_costs_a_die_to_resist():
    """PB-LUR"""
    assert dice_gained("Daredevil", RESISTANCE, toggle=True) == -1


@pytest.mark.parametrize(("heat", "offered"), [(4, True), (5, False)])
def test_passing_for_citizens_needs_low_heat(heat, offered):
    """CT-SMU"""
    game = Equipped()
    game.give("Just Passing Through")
    game.set("crew", heat=heat)
    game.open("action", who=game.add(), trait="sway")
    assert bool(game.toggles("Just Passing Through")) == offered


def test_a_physicker_helps_the_whole_crew_while_in_play_and_two_help_no_more():
    """PB-LEE"""
    game = Equipped()
    patient, doctors = game.add(), [game.add("Nell"), game.add("Hob")]
    pools = []
    for doctor in doctors:
        game.give("Physicker", doctor)
        pools.append(game.open("recover", who=patient, healer="hired", quality=1).dice)
    for doctor in doctors:
        game.set(doctor, standing="retired")
    assert (pools, game.pool.dice) == ([2, 2], 1)


@pytest.mark.parametrize(
    ("name", "kind"),
    cases(
        [
            ("PB-CUT", "Bodyguard", "gather information"),
            ("PB-HOU", "Scout", "gather information"),
            ("CT-SMU", "Reavers", "action"),
        ]
    ),
)
def test_a_toggle_raises_effect(name, kind):
    game = Equipped()
    who = game.add()
    game.give(name, who)
    game.open(kind, who=who, trait="survey")
    game.switch(name)
    assert effect_of(game, game.campaign.roll) == "great"


@pytest.mark.parametrize(
    ("name", "kind", "toggled"),
    cases(
        [
            ("PB-LEE", "Alchemist", "craft", True),
            ("PB-LEE", "Artificer", "craft", True),
            ("PB-WHI", "Strange Methods", "craft", True),
            ("PB-SPI", "Connected", "acquire asset", False),
            ("CT-ASS", "Vipers", "acquire asset", True),
        ]
    ),
)
def test_a_result_level_lifts_quality(name, kind, toggled):
    game = Equipped()
    game.set("crew", tier=1)
    who = game.add(actions={"tinker": 1})
    game.give(name, who)
    game.open(kind, who=who)
    if toggled:
        game.switch(name)
    game.throw("4")
    assert game.campaign.last.result.headline == "Quality 2"


def test_rooks_gambit_rolls_the_best_rating_for_2_stress():
    """PB-SLI"""
    game = Equipped()
    who = game.add(actions={"sway": 3, "wreck": 1})
    game.give("Rook's Gambit", who)
    assert game.open("action", who=who, trait="wreck").dice == 1
    game.switch("Rook's Gambit")
    game.throw("1 2 3")
    assert game.character(who).stress == 2


def test_a_functioning_vice_shifts_the_die_by_2_and_a_companions_too():
    """PB-SPI"""
    game = Equipped()
    spider, friend = game.add(), game.add("Brack")
    game.give("Functioning Vice", spider)
    game.open("vice", who=spider, shift=5)
    assert ViceSettings.of(game.campaign.roll).shift == 2 and not game.toggles("Functioning Vice")
    game.open("vice", who=friend)
    assert not game.toggles("Move the die")
    game.switch("Functioning Vice")
    game.switch("Move the die", -5)
    assert ViceSettings.of(game.campaign.roll).shift == -2


def test_a_sacrifice_keeps_worship_from_being_overindulgence():
    """CT-CUL"""
    game = Equipped()
    game.give("Conviction")
    game.open("vice", who=game.add(stress=1))
    game.switch("Conviction")
    game.throw("6 6")
    assert not game.prompts("overindulgence")


def test_each_sacrifice_takes_3_off_a_ritual_and_an_obelisk_1():
    """CT-CUL"""
    game = Equipped()
    game.give("Sealed in Blood")
    game.give("Ancient Obelisk")
    game.do(ask, "payoff")
    ritual = game.prompts("payoff")[0].but(kind="ritual")
    assert bonus_on(game, ritual, "stress_cost") == -1
    twice = ritual.set(**{"Sealed in Blood: For each sacrifice": 2})
    assert bonus_on(game, twice, "stress_cost") == -7


@pytest.mark.parametrize(
    "claim",
    [
        *("Envoy", "Fixer", "Street Fence", "Luxury Fence", "Terrorized Citizens"),
        *("Offertory", "Local Graft", "Surplus Cache", "Covert Drop", "Loyal Fence"),
    ],
)
def test_a_claim_adds_2_coin_to_the_right_kind_of_job(claim):
    game = Equipped()
    game.give(claim)
    game.do(ask, "payoff")
    toggle = next(one.key for one in game.card("payoff").controls if one.label == claim)
    assert game.labels("payoff")[0] == "Take 6 coin and 2 rep"
    assert game.labels("payoff", **{toggle: True})[0] == "Take 8 coin and 2 rep"


@pytest.mark.parametrize(
    ("name", "kind", "answers", "label"),
    cases(
        [
            ("CT-ASS", "Victim Trophies", "payoff", {}, "Take 6 coin and 3 rep"),
            ("CT-ASS", "No Traces", "payoff", {"secret": True, "tier": 1}, "Take 6 coin and 2 rep"),
            ("CT-ASS", "Crow's Veil", "heat", {"killing": True}, "Take 2 heat"),
            ("CT-ASS no killing", "Crow's Veil", "heat", {}, "Take 2 heat"),
            ("CT-ASS", "Cover Operation", "heat", {"exposure": "loud"}, "Take 2 heat"),
            ("CT-BRA", "Bluecoat Intimidation", "heat", {"exposure": "wild"}, "Take 4 heat"),
        ]
    ),
)
def test_rep_and_heat_after_a_score(name, kind, answers, label):
    game = Equipped()
    game.give(name)
    game.do(ask, kind)
    assert game.labels(kind, **answers)[0] == label


def test_slippery_rolls_a_second_entanglement():
    """CT-SHA"""
    game = Equipped()
    game.give("Slippery")
    game.open("entanglement")
    game.throw("1 1")
    game.throw("6 6")
    assert (
        EntanglementSettings.of(game.prompts("entangled")[0]).among
        == "Gang Trouble,Usual Suspects,Cooperation"
    )


@pytest.mark.parametrize(("action", "stress"), [("prowl", 1), ("hunt", 2)])
def test_expertise_caps_the_leaders_stress_in_the_chosen_action(action, stress):
    """PB-LUR"""
    game = Equipped()
    leader, _ = game.add(), game.add("Brack")
    game.give("Expertise", leader)
    game.answer("ability choice", "Prowl")
    game.do(ask, "lead a group", who=leader)
    game.answer("lead a group", "Roll", trait=action)
    game.throw("1 1")
    game.throw("2 2")
    assert game.character(leader).stress == stress


def test_synchronized_sixes_make_a_critical():
    """CT-SHA"""
    game = Equipped()
    leader, _ = game.add(), game.add("Brack")
    game.give("Synchronized")
    game.do(ask, "lead a group", who=leader)
    game.answer("lead a group", "Roll")
    game.throw("6 6")
    game.throw("6 6")
    assert "critical" in game.campaign.last.result.headline


def test_foresight_makes_two_assists_free():
    """PB-SPI"""
    game = Equipped()
    who, spider, stress = game.add(), game.add("Nell"), []
    game.give("Foresight", spider)
    for _ in range(3):
        game.open("action", who=who, trait="hunt", assist=spider)
        game.throw("4")
        stress.append(game.character(spider).stress)
    assert stress == [0, 0, 1]


def test_a_bonus_that_waits_on_the_story_or_a_roll_never_stands_alone():
    game = Equipped()
    narrowed = (Bonus(to="load", when="In a cart"), Bonus(to="load", rolls=("action",)))
    perk = Perk(name="Porter", bonuses=(*narrowed, Bonus(to="load", amount=4)))
    assert bonus(game, "load", game.character(game.add(abilities=(perk,)))) == 4
