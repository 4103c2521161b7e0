import pytest

from moondice.rules.core.character.load import choose_load, item_quality
from moondice.rules.core.clocks.progress import tick_clock
from moondice.rules.core.downtime.activities import activities_left
from moondice.rules.core.downtime.crafting import CraftSettings
from moondice.rules.core.downtime.recipes import describe_recipe, edit_recipe
from moondice.rules.core.table.edits import delete
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.rolling import set_roll
from moondice.rules.views.table import players_view
from tests.evening import Evening


@pytest.fixture
def game():
    game = Evening()
    game.wren = game.add("Wren", actions={"tinker": 2, "study": 2})
    game.set("crew", tier=1, coin=4)
    game.enter("downtime")
    return game


def menu(game):
    return character_offers(game, game.character(game.wren))


def items(game):
    return [one.name for one in game.character(game.wren).items]


def know_a_ritual(game):
    game.give("Ritual", game.wren)
    game.take(menu(game), "Learn a ritual")
    game.answer("recipe", "Known already", name="Storm call")
    game.follow("Wren", "Ritual")


@pytest.mark.parametrize(
    ("dice", "coin", "workshop", "quality"),
    [
        ("3 1", 0, False, 0),
        ("5 1", 0, False, 1),
        ("6 1", 0, False, 2),
        ("6 6", 0, True, 4),
        ("6 6", 4, False, 7),
    ],
)
def test_crafting_gives_quality_around_tier(game, dice, coin, workshop, quality):
    """CORE-DT-7."""
    if workshop:
        game.give("Workshop")
    game.roll("craft", dice, who=game.wren, thing="Smoke bomb", coin=coin)
    assert (items(game), game.crew.coin) == ([f"Smoke bomb (quality {quality})"], 4 - coin)


@pytest.mark.parametrize(
    ("making", "coin"),
    [("simple", 1), ("significant", 2), ("arcane, spark-craft or alchemical", 3)],
)
def test_a_modification_needs_quality_above_tier(game, making, coin):
    """CORE-INV-1."""
    for spent, made in ((coin - 1, 0), (coin, 1)):
        game.set("crew", coin=4)
        game.roll("craft", "4 1", who=game.wren, thing="Pistol", making=making, coin=spent)
        assert len(items(game)) == made


def test_a_design_is_a_project_and_then_sets_the_least_quality(game):
    """CORE-INV-1."""
    game.take(menu(game), "Invent a design")
    game.answer("recipe", "Start the project", name="Glider", quality=2)
    game.open("craft", who=game.wren, making="recipe-1")
    assert CraftSettings.of(game.campaign.roll).making == ""
    game.roll("project", "6 6", who=game.wren)
    game.roll("project", "6 1", who=game.wren)
    assert game.said[-2:] == ["Wren now knows Glider", "Invent Glider: the work is done"]
    game.roll("craft", "5 1", who=game.wren)
    assert items(game) == []
    game.roll("craft", "6 1", who=game.wren)
    assert items(game) == ["Glider (quality 2)"]


def test_a_conspicuous_invention_adds_heat_when_used(game):
    """CORE-INV-2."""
    game.take(menu(game), "Invent a design")
    game.answer("recipe", "Known", name="Flamer", conspicuous=True, volatile=True)
    assert describe_recipe(game.campaign.recipes["recipe-1"]).endswith("Conspicuous, volatile")
    game.do(ask, "heat")
    assert game.labels("heat") == ["Take 2 heat"]
    assert game.labels("heat", **{"used recipe-1": True}) == ["Take 3 heat"]


def invent(game, **drawbacks):
    game.take(menu(game), "Invent a design")
    game.answer("recipe", "Known", name="Flamer", **drawbacks)


def use_offers(game):
    return [one for one in menu(game) if one.label.startswith("Use")]


def test_a_complex_design_takes_a_good_enough_roll_for_each_stage(game):
    """CORE-INV-2."""
    invent(game, complex=True, stages=3)
    made = []
    for dice in ("5 1", "2 1", "5 1", "6 1", "5 1"):
        game.roll("craft", dice, who=game.wren)
        made.append(len(items(game)))
    assert (made, items(game)) == ([0, 0, 0, 1, 1], ["Flamer (quality 2)"])
    assert (game.result.meaning, game.said[-1]) == (
        "One more stage is done.",
        "Flamer: stage 1 of 3",
    )
    assert "Complex (1 of 3 stages done)" in describe_recipe(game.campaign.recipes["recipe-1"])


def test_the_crafting_roll_says_all_that_a_design_needs(game):
    """CORE-INV-2."""
    invent(game, rare=True, complex=True)
    game.open("craft", who=game.wren)
    assert players_view(game).roll.detail == "it needs quality 1, its rare ingredient and 2 stages"


def test_a_consumable_invention_runs_out_for_good(game):
    """CORE-INV-2."""
    invent(game, consumable=True, uses=2)
    game.roll("craft", "5 1", who=game.wren)
    for _ in range(2):
        [use] = use_offers(game)
        assert not use.refusal
        game.do(use.move)
        assert game.said[0] == "Wren uses Flamer (quality 1)"
        game.do(choose_load, game.wren, "light")
    assert use_offers(game)[0].refusal == "It is used up."
    assert (game.campaign.roll, game.campaign.prompts) == (None, {})


def test_an_unreliable_invention_is_a_fortune_roll_on_its_quality(game):
    """CORE-INV-2."""
    invent(game, unreliable=True)
    game.roll("craft", "6 6", who=game.wren)
    game.take(menu(game), "Use Flamer")
    assert (game.campaign.roll.kind, game.pool.dice, game.campaign.prompts) == ("fortune", 3, {})
    assert not use_offers(game)[0].refusal


def test_a_volatile_inventions_side_effect_can_be_resisted(game):
    """CORE-INV-2."""
    invent(game, volatile=True)
    game.roll("craft", "5 1", who=game.wren)
    game.take(menu(game), "Use Flamer")
    assert "Side effect of Flamer" in game.card("consequence").title
    assert "Resist" in game.labels("consequence")


def test_what_is_crafted_keeps_its_quality_whatever_the_tier(game):
    """CORE-DT-7."""
    invent(game)
    game.roll("craft", "6 6", who=game.wren)
    wren = game.character(game.wren)
    assert (item_quality(game, wren, wren.items[0]), wren.items[0].uses) == (3, 0)
    assert not use_offers(game)


def test_rewriting_a_design_keeps_what_is_not_changed(game):
    invent(game, quality=4, complex=True, stages=3, consumable=True, uses=5)
    before = game.campaign.recipes["recipe-1"]
    game.do(edit_recipe, "recipe-1")
    game.answer("recipe", "Done", effect="Burns")
    assert game.campaign.recipes["recipe-1"] == before.but(effect="Burns")


def test_a_ritual_needs_the_ability_and_a_project(game):
    """CORE-RIT-1."""
    assert "Learn a ritual…" not in [one.label for one in menu(game)]
    game.give("Ritual", game.wren)
    game.take(menu(game), "Learn a ritual")
    game.answer("recipe", "Start", name="Bind", effect="Holds a ghost", price="Blood", fear="Bells")
    assert "Ritual" not in [one.label for one in game.step("Wren").offers]
    game.do(tick_clock, "clock-1", 8)
    game.do(delete, "clock-1")
    game.follow("Wren", "Ritual")
    assert game.card("ritual").text == "Holds a ghost · Price: Blood · Fear: Bells"


def test_a_recipe_can_be_rewritten_and_struck_out(game):
    know_a_ritual(game)
    game.do(edit_recipe, "recipe-1")
    game.answer("recipe", "Done", price="A name")
    assert describe_recipe(game.campaign.recipes["recipe-1"]) == "Price: A name"
    game.do(edit_recipe, "recipe-1")
    game.answer("recipe", "Strike")
    assert game.campaign.recipes == game.campaign.prompts == {}


def test_a_ritual_costs_its_magnitude_less_a_long_casting(game):
    """CORE-RIT-2, CORE-MAG-1."""
    know_a_ritual(game)
    options = {one.key: getattr(one, "options", {}) for one in game.card("ritual").controls}
    assert options["force"]["6"] == "Force 6: devastating"
    assert options["range"]["5"] == "Range 5: the district"
    assert options["casting"]["3"] == "Casting 3: hours"
    game.answer("ritual", "Perform it", force="6", range="5", casting="3", prime=True)
    assert (game.stress(game.wren), activities_left(game, game.character(game.wren))) == (8, 1)
    game.take(menu(game), "Let Storm call loose")
    assert not game.campaign.recipes["recipe-1"].primed


def test_a_doubtful_ritual_is_a_fortune_roll_that_coin_lifts(game):
    """CORE-RIT-2."""
    game.give("Ancient Obelisk")
    know_a_ritual(game)
    game.answer("ritual", "In doubt", area="2")
    game.do(set_roll, "coin", 1)
    game.throw("5 1")
    assert (game.result.meaning, game.crew.coin, game.stress(game.wren)) == (
        "Standard effect.",
        3,
        1,
    )
    assert activities_left(game, game.character(game.wren)) == 1


def test_the_coin_that_is_said_to_make_up_a_shortfall_does(game):
    """CORE-DT-7, CORE-INV-1. At Tier 0 a 1-3 is 2 short of a simple change's quality 1."""
    game.set("crew", tier=0)
    game.roll("craft", "2 1", who=game.wren, thing="Pistol", making="simple")
    assert game.result.meaning == "Not good enough. 2 more coin would do it."
    game.roll("craft", "2 1", who=game.wren, thing="Pistol", making="simple", coin=2)
    assert items(game) == ["Pistol (modified, quality 1)"]


@pytest.mark.parametrize(
    ("kind", "tier", "settings"),
    [("craft", 1, {"making": "significant"}), ("craft", 0, {}), ("acquire asset", 0, {})],
)
def test_coin_that_betters_nothing_is_kept(game, kind, tier, settings):
    """CORE-DT-2, CORE-DT-3, CORE-DT-7."""
    game.set("crew", tier=tier)
    game.roll(kind, "2 1", who=game.wren, coin=1, **settings)
    assert game.crew.coin == 4


def test_inventing_starts_from_study_even_for_a_better_tinkerer(game):
    """CORE-INV-1."""
    game.set(game.wren, actions={"tinker": 3, "study": 1})
    assert game.open("project", who=game.wren).dice == 3
    game.take(menu(game), "Invent a design")
    game.answer("recipe", "Start the project", name="Glider")
    assert game.open("project", who=game.wren).dice == 1


def test_a_thing_with_no_name_or_design_needs_nothing(game):
    """CORE-DT-7."""
    game.open("craft", who=game.wren, coin=1)
    assert players_view(game).roll.detail == ""
    game.throw("2 1")
    assert (items(game), game.crew.coin) == (["something (quality 1)"], 3)


def test_a_plain_design_needs_its_quality_alone(game):
    """CORE-INV-1."""
    invent(game, consumable=True)
    game.open("craft", who=game.wren)
    assert players_view(game).roll.detail == "it needs quality 1"
    described = describe_recipe(game.campaign.recipes["recipe-1"])
    assert described == "Quality 1 or better · Consumable (1 use)"


def test_only_a_finished_conspicuous_design_is_on_the_heat_form(game):
    """CORE-INV-2."""
    invent(game, rare=True)
    game.take(menu(game), "Invent a design")
    game.answer("recipe", "Start", name="Siren", conspicuous=True)
    game.do(ask, "heat")
    assert not {"Flamer", "Siren"} & {one.label for one in game.card("heat").controls}


def test_the_first_ritual_alone_is_offered_as_known_already(game):
    """CORE-RIT-1."""
    game.give("Ritual", game.wren)
    first = []
    for label in ("Invent", "Learn", "Learn"):
        game.take(menu(game), label)
        first.append(game.labels("recipe", name="Fog")[0])
        game.answer("recipe", "Known", name="Fog")
    assert first == ["Start the project", "Known already", "Start the project"]


def test_a_slow_casting_can_take_all_the_stress_off_and_none_of_the_dice(game):
    """CORE-RIT-2, CORE-MAG-1."""
    know_a_ritual(game)
    assert game.labels("ritual", force="1", casting="4")[0] == "Perform it, for 0 stress"
    game.answer("ritual", "In doubt", force="6", range="2", casting="4")
    assert game.pool.dice == 6
