"""What each player may decide from their own seat, and what stays with the GM."""

from contextlib import suppress

import pytest

from moondice.campaign.rulebook import RULEBOOK
from moondice.campaign.sample import sample_campaign
from moondice.rules.core.character.coin import gain_coin
from moondice.rules.core.character.guide import begin_character
from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.crew.rep import gain_rep
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.evenings import end_evening
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.game import play
from moondice.rules.engine.prompts import ask, ask_once, enter, show_prompt, waiting
from moondice.rules.errors import RuleError
from moondice.rules.model.recipe import Recipe
from moondice.rules.variants.beast.curse import make_werewolf, set_beast
from moondice.rules.variants.house.debt import set_debt
from moondice.rules.variants.house.one_last_score import RETIREE, Retiree
from moondice.rules.variants.house.sacrificial_armor import DAMAGE, Damage
from moondice.rules.views.audience import Audience, Viewer
from moondice.rules.views.seat.awaited import awaited
from moondice.rules.views.seat.pieces import Button, SeatField, SeatRow
from moondice.rules.views.seat.prompts import prompt_card
from moondice.rules.views.table import players_view
from tests.calling import Seated
from tests.random_play import Chooser

WREN, BRACK = "character-1", "character-2"


def table(*variants):
    game = Seated(*variants)
    game.make("Lurk", alias="Moth")
    game.make("Cutter", "Brack", alias="Anvil")
    game.set(WREN, coin=2, stash=12)
    return game


def asking(kind, **settings):
    return lambda game: game.do(ask, kind, **settings)


def doing(rule, *args):
    return lambda game: game.do(rule, *args)


def tapping(label):
    return lambda game: game.tap(WREN, label)


def giving(name):
    return lambda game: game.give(name, WREN)


def granting(key):
    """An ability that gives this bonus."""
    perk = {"name": "Knack", "bonuses": [{"to": key, "amount": 3}]}
    return lambda game: game.set(WREN, abilities=[perk])


def own(kind, **settings):
    return asking(kind, who=WREN, **settings)


def ritual(game):
    game.put(Recipe(id="recipe-1", name="Fog", kind="ritual", owner=WREN))


def pawn(game):
    game.tap(WREN, "Pawn an item")
    game.answer("pawn", "Pawn it")


def retiree(game):
    game.give("Informants")
    resting = RETIREE.set(game.character(WREN), Retiree(claim="Informants"))
    game.put(resting.but(standing="retired"))


def gang(**fields):
    return lambda game: game.do(add_cohort, "Hands", types=("Thugs",), **fields)


def rising(game):
    game.faction(tier=1)
    game.set("crew", coin=8, rep=12)


DOWNTIME, WOLF = doing(set_phase, "downtime"), doing(make_werewolf, WREN, "werewolf", False)
HURT = doing(take_harm, WREN, 1, "Cut")
# For each kind of prompt: the variants that it needs, and then the steps that raise it.
ANSWERED = {
    "trauma": ["", doing(take_stress, WREN, 9)],
    "career ends": ["", lambda game: game.set(WREN, traumas=tuple("abcd")), own("career ends")],
    "spare coin": ["", doing(gain_coin, WREN, 4)],
    "new character": ["", lambda game: game.set(WREN, playbook=""), own("new character")],
    "ability choice": ["", giving("Dark Talent")],
    "crew dot": ["", giving("Deadly")],
    "advance": ["", doing(mark_xp, WREN, "playbook", 8)],
    "power": ["", giving("Ghost Veil"), tapping("Ghost Veil")],
    "consequence": ["", doing(threaten, WREN, "harm", 2)],
    "overindulgence": ["", own("overindulgence")],
    "train": ["", DOWNTIME, tapping("Train")],
    "upkeep": ["", DOWNTIME, gang(harm=1), own("upkeep")],
    "guile": ["", giving("Sinister Guile"), DOWNTIME],
    "place xp": ["", own("place xp", xp=2)],
    "beast shows": ["beast", WOLF, own("beast shows")],
    "beast wedges": ["beast", WOLF, own("beast wedges")],
    "transformation": ["beast", WOLF, doing(set_beast, WREN, 99)],
    "beast damages": ["beast", WOLF, own("beast damages")],
    "mend armor": [
        "persistent-armor sacrificial-armor",
        lambda game: game.put(
            DAMAGE.set(game.character(WREN), Damage(level=2, earlier_score=True))
        ),
        DOWNTIME,
        tapping("Mend"),
    ],
    "liquidate": ["liquidating-stash", DOWNTIME, tapping("Liquidate")],
    "agent": ["agent", granting("stash_at_par"), DOWNTIME, tapping("See the Agent")],
    "short of coin": ["greasing-palms", own("short of coin", coin=1)],
    "debt": ["greasing-palms neck-deep", doing(set_debt, WREN, 1), tapping("Pay off")],
    "invoke harm": ["pain-clock", HURT, tapping("Bring a harm")],
    "see the healer": ["harm-stack", HURT, DOWNTIME, own("see the healer")],
}
LEFT_TO_THE_GM = {
    "flashback": ["", tapping("Flashback")],
    "lead a group": ["", tapping("Lead a group")],
    "recipe": ["", tapping("Invent")],
    "ritual": ["", ritual, DOWNTIME, tapping("Ritual")],
    "evening xp": ["", doing(end_evening, "")],
    "alias": ["friendly-aliases", own("alias")],
    "swindle": ["swindler", granting("sells_stash"), tapping("Sell stash")],
    "pawn": ["pawn-shop", granting("pawns_items"), tapping("Pawn")],
    "redeem": ["pawn-shop", granting("pawns_items"), pawn, tapping("Redeem")],
    "item flashback": ["no-heavy-items heavy-by-flashback", own("item flashback", item="Armor")],
    "one last score": ["one-last-score", retiree, own("one last score")],
}
THE_CREWS = {
    "rep is full": ["", doing(gain_rep, 12)],
    "cohort": ["", asking("cohort")],
    "extra cohort type": ["", gang(), lambda game: game.give("Blood Brothers")],
    "crew advance": ["", asking("crew advance")],
    "upgrades": ["", asking("upgrades", boxes=2)],
    "prison claim": ["", asking("prison claim")],
    "plan": ["", asking("plan")],
    "entangled": ["", asking("entangled", among="Arrest")],
    "conviction": ["", asking("conviction")],
    "given up": ["", asking("given up")],
    "advance a tier": ["quick-start", rising, asking("advance a tier")],
}
CAUSES = ANSWERED | LEFT_TO_THE_GM | THE_CREWS


def raised(kind):
    variants, *steps = CAUSES[kind]
    game = table(*variants.split())
    for step in steps:
        step(game)
    return game, game.prompts(kind)[0]


def pieces(game, who, prompt, sort):
    card = prompt_card(Viewer(game, Audience(seat=who)), prompt)
    return [one for one in card.pieces if isinstance(one, sort)] if card else []


def answers(game, who, prompt):
    buttons = pieces(game, who, prompt, Button)
    return [one for one in buttons if one.label not in ("Done", "Put it away")]


def test_every_players_prompt_is_accounted_for():
    books = [RULEBOOK.in_force((id,)) for id in RULEBOOK.variants]
    assert {id for one in books for id, kind in one.prompts.items() if kind.for_player} == {*CAUSES}


@pytest.mark.parametrize("kind", ANSWERED)
def test_a_player_answers_their_own_prompt_and_a_teammate_cannot(kind):
    game, prompt = raised(kind)
    options = show_prompt(game, prompt.id).options
    buttons = answers(game, WREN, prompt)
    assert [one.label for one in buttons] == [o.label for o in options if not (o.for_gm or o.by)]
    assert {one.label for one in pieces(game, BRACK, prompt, Button)} <= {"Brack protects"}
    assert not pieces(game, BRACK, prompt, SeatField)
    assert (WREN in awaited(game)) == (kind != "beast shows")

    before = game.campaign
    game.do(next(one for one in buttons if not one.refusal).move)
    assert game.campaign != before


@pytest.mark.parametrize("kind", LEFT_TO_THE_GM)
def test_where_the_gm_sets_the_terms_a_player_only_fills_in_their_part(kind):
    game, prompt = raised(kind)
    assert pieces(game, WREN, prompt, Button)
    assert not answers(game, WREN, prompt)
    keys = {one.control.key for one in pieces(game, WREN, prompt, SeatField)}
    assert keys.isdisjoint({"stress", "coin", "who", "position", "size", "quality", "price"})


@pytest.mark.parametrize("kind", THE_CREWS)
def test_no_one_seat_commits_the_crew(kind):
    game, prompt = raised(kind)
    theirs = [one.key for one in show_prompt(game, prompt.id).controls if one.for_player]
    for who in (WREN, BRACK):
        assert not pieces(game, who, prompt, Button)
        assert [one.control.key for one in pieces(game, who, prompt, SeatField)] == theirs


def test_a_consequence_is_weighed_protected_against_and_resisted():
    """CORE-RES-2."""
    game = table()
    game.set(BRACK, stress=7)
    game.do(threaten, WREN, "harm", 2, name="A sabre")
    assert awaited(game) == {WREN: "Faces level 2 harm: A sabre"}
    on_screen = {one.label: one.costs for one in players_view(game).decision.options}
    assert game.buttons(WREN)["Resist"].costs == on_screen["Resist"]
    card = game.cards(WREN)[0]
    assert (card.caption, card.title, card.text) == ("Your call", "A sabre", "Level 2 harm")
    assert [one.label for one in card.pieces if isinstance(one, SeatRow)] == ["Brack protects"]
    assert not any(one.urgent for one in game.cards(BRACK))

    game.tap(BRACK, "Brack protects")
    assert "Accept" not in game.buttons(WREN)
    warnings = [one.text for one in game.buttons(BRACK)["Resist"].costs if one.grave]
    assert warnings == ["Risk of trauma for Brack"]
    game.tap(BRACK, "Resist")
    assert "Accept" not in game.buttons(BRACK)
    assert awaited(game) == {BRACK: "To throw"}


def test_each_player_answers_only_their_own_xp_questions_and_all_at_once():
    game = table()
    game.do(end_evening, "")
    beliefs = "Showed their beliefs, drives, heritage or background"
    assert {one.control.by for one in game.fields(WREN).values()} == {WREN, "crew"}
    game.fill(WREN, beliefs, 2)
    game.fill(BRACK, beliefs, 1)
    game.fill(BRACK, "Goes to", "prowess")
    game.fill(BRACK, "Built on its reputation", 1)
    game.tap(WREN, "Done")
    assert awaited(game) == {BRACK: "The evening’s xp"}
    game.tap(BRACK, "Done")
    game.fill(WREN, "Goes to", "insight")
    assert list(awaited(game)) == [WREN]

    game.answer("evening xp", "Mark the xp")
    assert (game.character(WREN).xp, game.character(BRACK).xp) == ({"insight": 2}, {"prowess": 1})
    assert game.crew.xp == 1


def test_a_flashback_is_proposed_once_priced_by_the_gm_and_can_be_put_away():
    """CORE-FLASH-1."""
    game = table()
    game.tap(WREN, "Flashback")
    assert game.buttons(WREN)["Flashback…"].refusal
    game.tap(WREN, "Put it away")
    assert not waiting(game)
    game.tap(WREN, "Flashback")
    game.fill(WREN, "What did they do?", "Bribed the cook")
    (prompt,) = waiting(game)
    with pytest.raises(RuleError):
        game.do(enter, prompt.id, WREN, "stress", 0)
    with pytest.raises(RuleError, match="too long"):
        game.fill(WREN, "What did they do?", "x" * 501)
    game.answer("flashback", "So it was", stress=2)
    assert game.receipt.title == "Wren flashes back: Bribed the cook"
    assert game.character(WREN).stress == 2


def test_a_form_whose_subject_the_gm_has_yet_to_pick_is_nobodys_to_put_away():
    game = table()
    game.do(ask_once, "flashback")
    assert "Put it away" not in game.buttons(WREN)
    game.fill(BRACK, "What did they do?", "Hid a knife")
    game.do(ask_once, "flashback")
    assert len(waiting(game)) == 1


def test_only_the_gm_waives_the_price_of_an_extra_activity():
    """CORE-DT-1."""
    game = table()
    game.set(WREN, coin=1)
    game.do(set_phase, "downtime")
    for track in ("Insight", "Prowess"):
        assert WREN in awaited(game)
        game.tap(WREN, "Train")
        game.tap(WREN, track)
    assert list(awaited(game)) == [BRACK]
    game.tap(WREN, "Train")
    assert list(game.fields(WREN)["Extra activity"].control.options) == ["coin"]
    with pytest.raises(RuleError):
        game.fill(WREN, "Extra activity", "waived")
    assert "Resolve +1" in game.buttons(WREN)

    game.set(WREN, coin=0)
    assert {"Resolve +1", "Train", "Reduce heat"}.isdisjoint(game.buttons(WREN))


def test_each_player_says_whether_they_join_a_group():
    game, prompt = raised("lead a group")
    assert (list(game.fields(WREN)), list(game.fields(BRACK))) == (["Action"], ["Count me in"])
    game.fill(WREN, "Action", "sway")
    game.fill(BRACK, "Count me in", False)
    assert SeatRow("Action", "Sway") in game.cards(BRACK)[0].pieces
    assert show_prompt(game, prompt.id).options[0].refusal


def test_each_chooses_their_own_load():
    game = table()
    game.do(set_phase, "plan")
    game.tap(BRACK, "Heavy")
    assert game.character(BRACK).load == "heavy"
    assert awaited(game) == {WREN: "Choose a load"}


def test_only_a_teammate_spends_their_coin_on_the_beasts_damage():
    """BEAST-9."""
    game, _ = raised("beast damages")
    game.set(BRACK, coin=1)
    assert "Brack pays 1 coin" not in game.buttons(WREN)
    game.tap(BRACK, "Brack pays")
    assert (game.character(WREN).coin, game.character(BRACK).coin) == (2, 0)


def test_a_secret_beast_is_its_own_players_call_and_leaves_no_trace_on_another_seat():
    game = table("beast")
    before = game.cards(BRACK)
    game.do(make_werewolf, WREN, "werewolf", True)
    game.do(set_beast, WREN, 99)
    game.do(ask, "beast wedges", who=WREN)
    assert {"Let it happen", "Resist", "Roll 1 moon die"} <= game.buttons(WREN).keys()
    assert game.cards(BRACK) == before


def test_a_private_prompt_stays_with_the_gm():
    game = table()
    before = game.cards(WREN)
    game.do(ask, "overindulgence", who=WREN, private=True)
    assert (game.cards(WREN), awaited(game)) == (before, {})


def test_a_hidden_project_is_not_among_the_free_ticks():
    game = table()
    granting("research_ticks")(game)
    game.do(set_phase, "downtime")
    game.do(add_clock, "Maps", 4, kind="project", owner=WREN)
    before = game.cards(WREN)
    game.do(add_clock, "Poison", 4, kind="project", owner=WREN, visibility="hidden")
    assert "Free tick: Maps" in game.buttons(WREN)
    assert game.cards(WREN) == before


def test_the_alias_is_given_from_the_seat_of_the_player_who_is_picked():
    """HOUSE-11."""
    game, _ = raised("alias")
    nyx = game.make("Whisper", "Nyx", alias="Owl")
    game.fill(WREN, "Given by", "Nyx’s player")
    assert not game.fields(BRACK) and list(game.fields(WREN)) == ["Given by"]
    game.fill(nyx, "The alias", "Sparrow")
    game.tap(nyx, "It sticks")
    assert game.receipt.title == "Nyx’s player calls Wren “Sparrow”"


def test_the_gms_own_offers_stay_off_a_seat():
    game = table("beast")
    offers = {one.label for one in character_offers(game, game.character(WREN))}
    assert offers - game.buttons(WREN).keys() == {
        "Coin and stash…",
        "Name a consequence…",
        "Resist before acting",
        "Become a werewolf…",
    }


@pytest.mark.parametrize("seed", range(2))
def test_in_random_play_no_tap_costs_a_teammate_anything(seed):
    game, chooser, taps = Seated(), Chooser(seed), 0
    game.campaign = sample_campaign()
    game.do(begin_character, "Newt")
    for _ in range(60):
        with suppress(RuleError):
            game.do(chooser.any_move(game))
        who = chooser.pick(game.campaign.characters)
        button = chooser.pick(one for one in game.buttons(who).values() if not one.refusal)
        if not button:
            continue
        after, taps = play(game, button.move).campaign, taps + 1
        for id, was in game.campaign.characters.items():
            now = after.characters[id]
            assert id == who or (now.stress <= was.stress and now.coin >= was.coin), button.label
        game.campaign = after
    assert taps > 30
