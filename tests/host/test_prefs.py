import json

import pytest

from moondice.devices.tower.setup import TowerSetup
from moondice.host.prefs import Prefs


@pytest.mark.parametrize("bad", [{"baud": "fast"}, {"speed": 3}, {"port": {"device": []}}])
def test_a_bad_key_costs_no_other_setting(tmp_path, bad):
    path = tmp_path / "settings.json"
    path.write_text(json.dumps({"tower": {"pattern": "face={die}", **bad}}))
    assert Prefs(path).get("tower", TowerSetup) == TowerSetup(pattern="face={die}")


@pytest.mark.parametrize("section", [7, None, ["pattern"]])
def test_a_section_that_is_no_table_gives_the_defaults(tmp_path, section):
    path = tmp_path / "settings.json"
    path.write_text(json.dumps({"tower": section}))
    assert Prefs(path).get("tower", TowerSetup) == TowerSetup()
