"""Stored values are checked whenever they are made, and a fault is named in plain words."""

from importlib import import_module
from pkgutil import walk_packages

import pytest
from pydantic import TypeAdapter, ValidationError

import moondice
from moondice.rules.dice import Die, Source, Throw
from moondice.rules.engine import moves
from moondice.rules.faults import MISSING, UNKNOWN, explain, faults_of
from moondice.rules.frozen import Frozen
from moondice.rules.model.character import Character
from moondice.rules.model.clock import Clock
from moondice.rules.model.crew import Crew
from moondice.rules.model.pending import Roll
from moondice.rules.variants.stack.slots import SlotRecord

WREN = Character(id="character-1", name="Wren")
CLOCK = Clock(id="clock-1", name="Alarm", size=4)
THROW = Throw(dice=(Die(value=6, kind="moon"),), source=Source.ROLLED)


@pytest.mark.parametrize(
    ("value", "change", "message"),
    [
        (WREN, {"stress": -1}, "stress: it should be a whole number, 0 or more"),
        (WREN, {"stress": True}, "stress: it should be a whole number, 0 or more"),
        (WREN, {"actions": {"hunt": 6}}, "actions hunt: it should be a whole number from 0 to 5"),
        (WREN, {"items": [{"name": "Rope"}, {"name": ""}]}, "items 1 name: it should not be empty"),
        (WREN, {"items": [3]}, "items 0: it should be a table of keys and values"),
        (WREN, {"blanks": {"count": 1}}, "blanks label: it is missing"),
        (WREN, {"load": "some"}, "load: it should be “light”, “normal” or “heavy”"),
        (WREN, {"out_of_scene": None}, "out of scene: it should be true or false"),
        (WREN, {"traumas": "Cold"}, "traumas: it should be a list, in [ ]"),
        (WREN, {"name": 3}, "name: it should be text"),
        (Crew(), {"no_path": [[1]]}, "no path 0 1: it is missing"),
        (CLOCK, {"filled": 5}, "Clock: a clock of 4 cannot have 5 filled"),
        (THROW, {"dice": THROW.dice * 51}, "dice: it should have at most 50 items"),
        (THROW, {"source": "cup"}, "source: it should be “clicked”, “typed”, “app”, "),
        (Roll(kind="action"), {"settings": {"push": []}}, "settings push: it should be true or"),
    ],
)
def test_a_wrong_value_is_refused_with_its_place_and_what_would_do(value, change, message):
    with pytest.raises(ValidationError) as refusal:
        value.but(**change)
    assert explain(refusal.value).startswith(message)


def test_a_misspelt_key_is_blamed_before_the_one_that_it_leaves_missing():
    with pytest.raises(ValidationError) as refusal:
        Clock(id="clock-1", nmae="Alarm")
    faults = [(one.path, one.reason) for one in faults_of(refusal.value)]
    assert faults == [(("nmae",), UNKNOWN), (("name",), MISSING)]


def test_data_is_what_json_would_give_back():
    """A variant's state is kept as data, and must compare equal once it has been reopened."""
    record = SlotRecord(names={2: "Burnt"})
    assert record.to_data()["names"] == {"2": "Burnt"}
    assert SlotRecord.from_data(record.to_data()) == record
    assert THROW.to_data()["dice"] == [{"value": 6, "kind": "moon"}]
    assert type(THROW.to_data()["source"]) is str


def test_a_record_nested_past_all_reason_is_only_a_bad_value():
    with pytest.raises(ValidationError) as refusal:
        Crew.from_json('{"hacks": {"x": ' + "[" * 100_000 + "]" * 100_000 + "}}")
    assert "nested too deeply" in explain(refusal.value)


def models(base=Frozen):
    for model in base.__subclasses__():
        yield model
        yield from models(model)


def test_no_model_takes_true_for_a_number():
    """A move's arguments are left out: `Move.from_data` checks those strictly."""
    for module in walk_packages(moondice.__path__, "moondice."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    lax = [
        f"{model.__name__}.{name}"
        for model in models()
        if model.__module__ != moves.__name__
        for name, field in model.model_fields.items()
        for wrong in (True, [True], {"1": True}, [[True, True]])
        if holds_one(field, wrong)
    ]
    assert lax == ["PerkSettings.conditions"]  # where a toggle that is on counts as 1


def holds_one(field, wrong):
    try:
        taken = TypeAdapter(field.rebuild_annotation()).validate_python(wrong)
    except ValidationError:
        return False
    while isinstance(taken, tuple | list | dict):
        taken = next(iter(taken.values() if isinstance(taken, dict) else taken))
    return type(taken) is int
