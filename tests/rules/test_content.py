"""The playbooks and crew types hold the right names and numbers."""

import tomllib
from pathlib import Path

import pytest

from moondice.rules.content import content
from moondice.rules.core.crew.claims import paths
from moondice.rules.core.crew.upgrades import sheet_upgrades
from tests.equipped import Equipped

PUBLISHED = tomllib.loads(Path(__file__).with_name("published_sheets.toml").read_text("utf-8"))
PLAYBOOKS = {
    "PB-CUT": ("Cutter", {"skirmish": 2, "command": 1}, 8, [1, 2, 1, 0, 0]),
    "PB-HOU": ("Hound", {"hunt": 2, "survey": 1}, 7, [1, 2, 1, 0, 1]),
    "PB-LEE": ("Leech", {"tinker": 2, "wreck": 1}, 8, [1, 2, 0, 1, 1, 1]),
    "PB-LUR": ("Lurk", {"prowl": 2, "finesse": 1}, 8, [0, 1, 1, 0, 1]),
    "PB-SLI": ("Slide", {"sway": 2, "consort": 1}, 8, [0, 1, 0, 0, 1]),
    "PB-SPI": ("Spider", {"consort": 2, "study": 1}, 8, [0, 1, 1, 0, 0]),
    "PB-WHI": ("Whisper", {"attune": 2, "study": 1}, 8, [1, 1, 0, 1, 0, 0]),
    "PB-GHO": ("Ghost", {"hunt": 1, "prowl": 1, "attune": 1}, 4, []),
    "PB-HUL": ("Hull", {"skirmish": 1, "attune": 1}, 6, []),
    "PB-VAM": (
        "Vampire",
        dict.fromkeys(("hunt", "prowl", "skirmish", "attune", "command", "sway"), 1),
        5,
        [],
    ),
}
CREWS = {
    "CT-ASS": ("Assassins", "Insight Training, Prowess Training", "Elite Skulks", 2, 16),
    "CT-BRA": ("Bravos", "Prowess Training, Thugs", "Elite Rovers", 4, 19),
    "CT-CUL": ("Cult", "Resolve Training, Adepts", "Ordained", 4, 17),
    "CT-HAW": ("Hawkers", "Resolve Training, Secure Lair", "Composed", 4, 16),
    "CT-SHA": ("Shadows", "Prowess Training, Hidden Lair", "Underground Maps", 3, 18),
    "CT-SMU": ("Smugglers", "Prowess Training, Vehicle", "Barge", 4, 17),
}


@pytest.mark.parametrize(("name", "dots", "abilities", "loads"), PLAYBOOKS.values(), ids=PLAYBOOKS)
def test_a_playbook_gives_its_dots_abilities_and_items(name, dots, abilities, loads):
    game = Equipped()
    character = game.character(game.make(name))
    assert character.actions == dots
    assert len(content(game).playbook_abilities(name)) == abilities
    assert [item.load for item in character.items if item.special] == loads


@pytest.mark.parametrize(("name", "start", "special", "turf", "ways"), CREWS.values(), ids=CREWS)
def test_a_crew_type_gives_its_upgrades_and_its_map(name, start, special, turf, ways):
    game = Equipped()
    game.found(name)
    crew = game.crew
    assert ", ".join(one.name for one in (*crew.upgrades, *game.campaign.cohorts.values())) == start
    assert special in [one.name for one in sheet_upgrades(game)[:5]]
    assert len(content(game).crew_type_abilities(name)) == 7
    assert (sum(one.name == "Turf" for one in crew.claims), len(paths(crew))) == (turf, ways)


@pytest.mark.parametrize("name", [crew[0] for crew in CREWS.values()])
def test_a_map_agrees_with_the_published_one_square_by_square(name):
    crew, published = content(Equipped()).crews[name], PUBLISHED[name]
    assert [", ".join(row).replace(" (Hawkers)", "") for row in crew.map] == published["map"]
    assert ", ".join(f"{one}-{other}" for one, other in crew.no_path) == published["no_path"]


@pytest.mark.parametrize("name", [one[0] for one in (*PLAYBOOKS.values(), *CREWS.values())])
def test_a_sheet_lists_the_published_abilities(name):
    sheet = {**content(Equipped()).playbooks, **content(Equipped()).crews}[name]
    nature = sheet.starts_with if name not in content(Equipped()).crews else ()
    listed = [one for one in (*nature, *sheet.abilities) if one != "Patron"]
    assert listed == PUBLISHED[name]["abilities"]
