import ast
import re
from importlib.resources import files
from pathlib import Path

import pytest

import moondice
from moondice.campaign.packs import import_pack, read_pack, shipped_packs
from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.content import content
from moondice.rules.content_checks import check_pack, doubts
from moondice.rules.core.book import CORE
from moondice.rules.core.character.stress import stress_boxes
from moondice.rules.core.crew.claims import paths
from moondice.rules.core.table.edits import delete
from moondice.rules.engine.additions import roll_offers
from moondice.rules.engine.rulebook import Rulebook
from moondice.rules.model.campaign import Campaign
from moondice.rules.model.perk import ON_ROLLS, TARGETS
from tests.equipped import Equipped

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/packs.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def game():
    game = Equipped()
    game.do(import_pack, EXAMPLE, "harbour.toml")
    return game


def test_a_homebrew_playbook_works_like_any_other(game):
    tidewise, second_wind, _ = content(game).playbook_abilities("Mudlark")
    who = game.make("Mudlark", ability=tidewise)
    assert {"Fine grapnel", "Oilskin", "Pistol"} <= {one.name for one in game.character(who).items}
    assert game.open("action", who=who, trait="survey").dice == 2
    game.switch("Tidewise")
    assert game.pool.dice == 3
    assert second_wind in content(game).playbook_abilities("Cutter")


def test_a_homebrew_crew_takes_what_it_leaves_out_from_the_one_it_is_like(game):
    game.found("Wreckers", ability=content(game).crew_type_abilities("Wreckers")[0])
    assert [one.name for one in game.crew.upgrades] == ["Prowess Training", "Vehicle"]
    assert len(paths(game.crew)) == 13 - 2
    assert [game.open("engagement", plan=plan).dice for plan in ("deception", "social")] == [2, 1]


@pytest.mark.parametrize(
    ("dice", "result"),
    [("3 1", "A body"), ("2 4", "Driftwood"), ("6 5", "A sea chest"), ("6 6", "A whole ship")],
)
def test_a_packs_table_is_rolled_from_the_menu_with_real_dice(game, dice, result):
    game.take(roll_offers(game), "What the tide brings")
    game.throw(dice)
    assert game.campaign.last.result.headline == result


def test_a_critical_with_no_row_reads_as_a_6(game):
    game.do(import_pack, re.sub(r'.*"critical".*\n', "", EXAMPLE), "harbour.toml")
    game.take(roll_offers(game), "What the tide brings")
    game.throw("6 6")
    assert (game.campaign.last.result.headline, len(game.campaign.packs)) == ("A sea chest", 1)


def test_sheets_keep_what_they_took_when_the_pack_goes(game):
    who = game.make("Mudlark")
    game.give("Second Wind", who)
    game.take(roll_offers(game), "What the tide brings")
    game.campaign = Campaign.from_json(game.campaign.to_json())
    game.do(delete, "pack-1")
    assert stress_boxes(game, game.character(who)) == 10
    assert game.campaign.roll is None and "Mudlark" not in content(game).playbooks


def test_a_table_that_leaves_a_roll_without_a_row_is_refused():
    with pytest.raises(moondice.SchemaError, match=r"harbour\.toml.*tide brings.*5") as refusal:
        Equipped().do(import_pack, EXAMPLE.replace('"4-5"', "4"), "harbour.toml")
    assert refusal.value.code == "NO_TABLE_MATCH"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"Our table"', "Our table", "not valid TOML: .*line 2"),
        ('"Our table"', "“Our table”", "line 2.*straight quotes"),
        ("credit = ", "credit =\xa0", "line 2.*no-break space"),
        ("amount = 2", "amount = 2000", "“Beacon”, .*amount: .*50"),
        ('"Smugglers"', '"SMUGGLERS"', "like: .*mean “Smugglers”"),
        ("prowl = 1", "prwol = 1", "playbooks “Mudlark”, actions: “prwol” .* mean “prowl”"),
        ("prowl = 1", "prowl = 9", "playbooks “Mudlark”, actions.prowl: .*5"),
        ("xp_trigger", "xp_triger", "“Mudlark”, xp_triger: there is no such key.*“xp_trigger”"),
        ('name = "Oilskin"', "", r"items \(number 1\), name: this key is needed"),
        ('"Reflexes"', '"Reflex"', "“Mudlark”, abilities: “Reflex” is not an ability"),
        ('"stress_boxes"', '"stress_box"', "“Second Wind”, bonuses.to: .*mean “stress_boxes”"),
        ('"stress_boxes"', '"dice"', "“Second Wind”, bonuses.rolls: say which"),
        ('"stress_boxes"', '"load", when = "Wet"', "“load” always holds"),
        ('["payoff"]', '["pay-off"]', "claims “Beacon”, bonuses.rolls: .*mean “payoff”"),
        ('["payoff"]', '"payoff"', "claims “Beacon”, .*rolls: it should be a list"),
        ('"Lair"', '"Turf"', "crews “Wreckers”, map: exactly one"),
        (', "Fleet"', "", "map: each row has 5"),
        ("[4, 9]", "[5, 6]", "no_path: squares 5 and 6"),
        ('like = "Smugglers"', 'like = "Wreckers"', "like: “Wreckers” is not"),
        ('"4-5"', '"3-5"', "a roll of 3 has two rows"),
        ('"4-5"', '"4-7"', "“4-7” is not a roll"),
        ('name = "Second Wind"', 'name = "Tidewise"', "“Second Wind” is not an ability"),
        ('credit = "Our table"', 'variant = "quick start"', "variant: .*mean “quick-start”"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_its_line_or_key(right, wrong, message):
    assert right in EXAMPLE
    with pytest.raises(moondice.SchemaError, match=f"^harbour.toml.*{message}"):
        Equipped().do(import_pack, EXAMPLE.replace(right, wrong), "harbour.toml")


def test_a_pack_saved_by_notepad_is_read():
    assert read_pack("\ufeff" + EXAMPLE.replace("\n", "\r\n"), "") == read_pack(EXAMPLE, "")


def test_the_shipped_packs_pass_the_checks_that_homebrew_must():
    packs = shipped_packs()
    for place, pack in enumerate(packs):
        check_pack(pack, packs[:place], RULEBOOK)
        assert list(doubts(pack, packs[:place])) == []


def test_every_number_that_a_pack_can_change_is_read_by_a_rule_and_is_in_the_manual():
    read = {"on rolls": set(), "standing": set()}
    for path in (ROOT / "desktop/moondice/rules").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and "bonus" in (name := getattr(call.func, "id", "")):
                words = {one.value for one in call.args if isinstance(one, ast.Constant)}
                read["on rolls" if name.endswith("_on") else "standing"] |= words
    assert ON_ROLLS.keys() - read["on rolls"] == set()
    assert TARGETS.keys() - ON_ROLLS - read["standing"] == set()
    assert [name for name in TARGETS if f"| `{name}` |" not in MANUAL] == []


def test_no_rule_names_an_ability():
    packs = content(Equipped())
    names = {*packs.abilities, *packs.crew_abilities} - {"Ritual", "Leader", "Savage", "Conviction"}
    for path in (ROOT / "desktop/moondice/rules/core").rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        assert not names & {one.value for one in ast.walk(tree) if isinstance(one, ast.Constant)}


def test_the_notice_names_every_pack_from_outside_the_srd():
    notice = (ROOT / "NOTICE").read_text(encoding="utf-8")
    for file in (files("moondice_resources") / "packs").iterdir():
        pack = read_pack(file.read_text(encoding="utf-8"), file.name)
        assert ("One Seven Design's" in pack.credit) == (file.name in notice), file.name


@pytest.mark.parametrize("kept", [0, 1], ids=["no packs", "the SRD alone"])
def test_the_game_is_playable_without_one_seven_designs_packs(kept):
    game = Equipped()
    game.rulebook = Rulebook(CORE, packs=lambda: shipped_packs()[:kept])
    game.found()
    who = game.make(dots={"prowl": 2})
    assert game.open("action", who=who, trait="prowl").dice == 2
    assert len(game.crew.claims) == 15
    offered = [one.name for one in content(game).playbook_abilities("")]
    assert ("Arcane Fighter" in offered) == bool(kept) and "Ghost Fighter" not in offered


def test_a_row_of_a_table_may_hold_bare_numbers():
    text = 'name = "Loot"\n[[tables]]\nname = "Purse"\nrows = [{ roll = 4, result = 2 }]'
    (row,) = read_pack(text, "loot.toml").tables[0].rows
    assert (row.roll, row.result) == ("4", "2")
