"""An older Moondice refuses a field that it does not know, so one that says nothing is left out."""

import pytest

from moondice.rules.sheets.character import Item
from moondice.rules.sheets.recipe import Recipe


@pytest.mark.parametrize(
    ("plain", "added"),
    [
        (Item(name="Flamer"), {"quality": 0, "drawbacks": ("rare",)}),
        (
            Recipe(id="recipe-1", name="Flamer", kind="design", owner="character-1"),
            {"uses": 2, "stages": 3, "stages_done": 1},
        ),
    ],
)
def test_an_added_field_is_stored_only_where_it_is_used(plain, added):
    assert added.keys().isdisjoint(plain.to_data())
    used = plain.but(**added)
    assert type(used).from_json(used.to_json()) == used
