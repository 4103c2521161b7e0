"""A GM in a hurry, in the real window. The sample is as in test_roll_panel.py."""

from moondice.host.search import everything
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.dice import Die
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.moves import record
from moondice.rules.engine.prompts import answer, ask
from moondice.rules.engine.rolling import open_roll
from moondice.rules.errors import Stale
from moondice.rules.variants.beast.curse import mark
from moondice.ui.second_screen import lettering
from moondice.ui.second_screen.png import players_png
from moondice.ui.widgets.text import Field
from tests.driving import settle
from tests.ui.test_roll_panel import newest, result, see


def waiting(gm):
    lines = gm.roll.waiting.lines.widgets.values()
    return [line.title.text() for line in lines if line.isVisible()]


def lead_a_group(gm):
    """Brack, Tallow and Isolde, who have Skirmish 2, 0 and 0."""
    gm.desk.do(ask, "lead a group", who=gm.named("Brack").id)
    answers = {"trait": "skirmish", f"with {gm.named('Wren').id}": False}
    gm.desk.do(answer, *gm.game.campaign.prompts, 0, answers)


def test_a_throw_waits_while_another_is_made_and_one_click_goes_back_to_it(gm):
    gm.action("Wren", "prowl")
    see(gm, 5, 4, -6, -3)
    gm.action("Brack", "skirmish")
    see(gm, 6, 2)
    assert (result(gm), waiting(gm)) == ("Success", ["Wren prowls: 5 4 m6 m3"])
    see(gm, 1, 1, -1, -1)  # somebody fidgets
    gm.click("Choose: Wren prowls")
    gm.press("Left")
    assert (newest(gm), waiting(gm)) == ("Wren prowls: 5 4 m6 m3 (camera). Partial", [])


def test_dice_that_are_in_doubt_wait_with_their_roll(gm):
    gm.action("Brack", "skirmish")
    see(gm, 6, 6, sure=False)
    gm.action("Isolde", "sway")
    assert gm.desk.dice.dice == ()
    gm.click("Throw: Brack skirmishes")
    gm.click("As they lie")
    assert newest(gm) == "Brack skirmishes: 6 6 (camera). Critical"


def test_the_ticks_of_a_partial_wait_behind_the_next_roll(gm):
    gm.desk.do(open_roll, "action", who=gm.named("Brack").id, trait="skirmish")
    gm.desk.dice.set_control("clock", gm.named("Crack the vault").id)
    see(gm, 4, 1)
    gm.action("Brack", "prowess")
    see(gm, 6, 1, 1)
    gm.click("Tick Crack the vault by 2")
    assert gm.tile("Crack the vault").face.filled == 7


def test_more_than_three_waiting_are_in_a_menu(gm):
    for name in ("Wren", "Brack", "Tallow", "Isolde", "Wren"):
        gm.action(name, "hunt" if waiting(gm) else "sway")
    assert len(waiting(gm)) == 3
    gm.click("1 more")
    gm.pick("Throw")
    assert gm.roll.title.text() == "Isolde hunts"


def test_escape_keeps_a_groups_dice_and_its_result_shows_the_best(gm):
    """CORE-TEAM-2."""
    lead_a_group(gm)
    see(gm, 2, 1)
    see(gm, 6, 6)
    gm.press("Esc")
    gm.click("Throw: Isolde skirmishes (3 of 3)")
    see(gm, 2, 2)
    face = gm.roll.choices.result.face
    assert (face.headline, face.tone, *map(str, face.dice)) == ("Group: success", "success", "6")
    assert "kept" not in gm.roll.dice.dice[0].accessibleName()


def test_the_panel_tells_of_a_trauma_and_a_transformation_before_the_choice(gm):
    gm.desk.do(edit, gm.named("Wren").id, stress=7)
    gm.action("Wren", "prowl")
    assert "Push or Push for effect: trauma for Wren" in gm.words(gm.roll)
    gm.desk.campaign.do(mark, gm.named("Wren").id, 2)
    see(gm, 2, 1, -6, -6)
    told = [one.accessibleDescription() for one in gm.roll.choices.cards.widgets.values()]
    assert ["Transformation for Wren" in one for one in told] == [False, False, True]


def test_a_result_tells_of_the_trauma_that_amending_it_would_bring(gm):
    """CORE-STR-1: from 5 of 9, one push leaves 7, and a second fills the track."""
    gm.desk.do(edit, gm.named("Brack").id, stress=5)
    gm.action("Brack", "skirmish")
    see(gm, 4, 2)
    assert "trauma" not in gm.words(gm.roll)
    gm.action("Brack", "skirmish")
    gm.click("Push", gm.roll)
    see(gm, 4, 2, 1)
    assert gm.named("Brack").stress == 7
    assert "Push for effect: trauma for Brack" in gm.words(gm.roll).splitlines()


def test_a_title_cannot_pass_for_a_phones_move(gm):
    gm.desk.do(record, "Tap the wire (phone)")
    assert gm.window.status.undo.text() == "Undo: Tap the wire (phone)"
    gm.press("Ctrl+Z")
    assert gm.window.status.redo.text() == "Redo: Tap the wire (phone)"


def test_a_question_tells_of_a_trauma_before_it_is_answered(gm):
    gm.desk.do(edit, gm.named("Brack").id, stress=8)
    gm.desk.do(ask, "flashback", who=gm.named("Brack").id)
    settle()
    assert "Trauma for Brack" in gm.words(gm.panel.prompts)


def test_ctrl_k_offers_the_amounts_that_the_panel_does(gm):
    """CORE-DT-2: Brack has 1 coin and the crew 2, before the roll spends one."""
    who = gm.named("Brack").id
    gm.desk.do(set_phase, "downtime")
    gm.desk.do(edit, who, coin=1)
    gm.desk.do(open_roll, "reduce heat", who=who, trait="skirmish", coin=1)
    see(gm, 2, 1)
    found = [one.title for one in everything(gm.desk.host, {}) if one.title.startswith("Coin: ")]
    assert (gm.named("Brack").coin, found) == (0, [f"Coin: {n}" for n in range(4)])
    assert gm.roll.form.widget("coin").more.isEnabled()


def test_ctrl_k_reaches_what_waits_and_the_choices(gm):
    gm.action("Wren", "prowl")
    see(gm, 5, 4, -6, -3)
    gm.action("Brack", "skirmish")
    for words in ("choose wren", "let the beast in"):
        gm.press("Ctrl+K")
        gm.type(words)
    assert (result(gm), waiting(gm)) == ("Success", ["Brack skirmishes"])


def test_a_menu_tells_of_a_trauma_on_the_line_that_would_risk_it(gm):
    gm.desk.do(edit, gm.named("Brack").id, stress=4)
    lines = [words for words, _ in gm.desk.menu_of(character_offers(gm.game, gm.named("Brack")))]
    assert [one for one in lines if "trauma" in one] == [
        "Resist before acting · Risk of trauma for Brack"
    ]


def test_undo_takes_back_only_a_change_of_roller_that_needed_other_dice(gm):
    gm.action("Brack", "skirmish")
    see(gm, 4, 2)
    made = gm.game.campaign
    gm.desk.dice.set_control("who", gm.named("Wren").id)
    see(gm, 6, -1, -1)
    assert newest(gm) == "Wren skirmishes: 6 m1 m1 (camera). Success"
    gm.press("Ctrl+Z")
    assert (gm.game.campaign, result(gm)) == (made, "Partial")


def test_a_late_answer_on_how_to_amend_does_not_reach_the_next_roll(gm):
    gm.action("Brack", "insight")
    gm.type("3")
    gm.click_box(gm.card("Brack").stress, 8)
    gm.desk.dice.correct(0, Die(value=5))
    ways = gm.window.notices.notice.actions
    gm.action("Isolde", "sway")
    see(gm, 2, 1)
    made = gm.game.campaign
    for _, way in ways:
        way()
    assert (len(ways), gm.game.campaign) == (2, made)


def test_ctrl_k_refuses_a_move_that_play_has_overtaken(gm):
    brack = gm.named("Brack").id
    gm.press("Ctrl+K")
    gm.desk.do(edit, brack, stress=5)
    gm.type("brack take 1 stress")
    assert (gm.named("Brack").stress, gm.notice) == (5, str(Stale()))


def test_words_that_ctrl_k_itself_commits_do_not_make_its_moves_stale(gm):
    gm.desk.show_page("Characters", gm.named("Brack").id)
    settle()
    field = next(one for one in gm.window.findChildren(Field) if one.text() == "Brack")
    field.setFocus()
    gm.type("en", enter=False)
    gm.press("Ctrl+K")
    gm.type("brack take 1 stress")
    assert [one.stress for one in gm.game.at_table if "en" in one.name and "Brack" in one.name] == [
        3
    ]


def test_an_answer_of_the_wrong_type_gets_a_message_and_loses_no_other(gm):
    gm.desk.do(ask, "harm", who=gm.named("Brack").id)
    settle()
    [view] = gm.panel.prompts.views.widgets.values()
    view.fill_in("name", "Cut")
    view.fill_in("private", "perhaps")
    assert gm.notice == "Private: it should be true or false."
    gm.click("Write it down")
    assert [one.name for one in gm.named("Brack").harm] == ["Cut"]


def test_a_result_that_coin_has_lifted_has_its_own_colour(gm):
    """CORE-DT-2."""
    gm.desk.do(set_phase, "downtime")
    gm.desk.do(open_roll, "reduce heat", who=gm.named("Brack").id, trait="skirmish", coin=2)
    see(gm, 2, 1)
    face, seen = gm.roll.choices.result.face, gm.desk.screen.view().roll.result
    assert (face.headline, face.tone, seen.outcome) == ("Success", "success", "success")


def test_dice_left_in_the_box_do_not_join_the_next_throw(gm):
    for left, enter in (("3D6", True), ("6", False)):
        gm.action("Brack", "skirmish")
        gm.type(left, enter)
        gm.action("Isolde", "sway")
        gm.window.setFocus()  # as the click does
        gm.type("21")
        assert newest(gm) == "Isolde sways: 2 1 (typed). Failure"
        gm.press("Ctrl+Z")


def test_the_players_can_read_every_warning_price_and_harm_whole(gm, monkeypatch):
    painted, wren = [], gm.named("Wren").id
    monkeypatch.setattr(lettering, "paint_text", lambda _, __, text, *a, **k: painted.append(text))
    gm.desk.do(edit, wren, stress=7, out_of_scene=True)
    gm.desk.campaign.do(mark, wren, 2)
    gm.desk.do(ask, "consequence", who=gm.named("Brack").id, sort="heat", level=1)
    gm.desk.do(open_roll, "action", who=wren, trait="prowl", push=True)
    see(gm, 2, 1, 1, -6, -6)
    players_png(gm.game)
    assert {
        "Trauma for Wren · Transformation for Wren",
        "Out of the scene, Twisted ankle",
        "Beast 2 → 3 of 4",
        "Beast 2 → 4 of 4",
    } <= set(painted)
