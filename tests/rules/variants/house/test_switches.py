import pytest

from moondice.rules.core.handbook.reference import reference
from moondice.rules.errors import RuleError
from moondice.rules.variants.catalogue import VARIANTS
from tests.housemates import House

NOT_OF_THE_HOUSE = ("quick-start", "beast", "harm-stack", "easier-recovery")


def ids_in_the_reference(*variants):
    return {id for entry in reference(House(*variants)) for id in entry.ids}


@pytest.mark.parametrize(
    ("variant", "needed"),
    [
        pytest.param("sacrificial-armor", "persistent-armor", id="HOUSE-2"),
        pytest.param("neck-deep", "greasing-palms", id="HOUSE-9"),
        pytest.param("heavy-by-flashback", "no-heavy-items", id="HOUSE-10"),
        pytest.param("easier-recovery", "harm-stack", id="STACK-8"),
    ],
)
def test_some_need_another(variant, needed):
    game = House()
    with pytest.raises(RuleError, match="Switch on"):
        game.flip(variant)
    game.flip(needed)
    game.flip(variant)
    assert game.table.variants == (needed, variant)


def test_the_pain_clock_and_the_stack_exclude_each_other():
    """HOUSE-12."""
    for one, other in (("pain-clock", "harm-stack"), ("harm-stack", "pain-clock")):
        with pytest.raises(RuleError, match="cannot be played with"):
            House(one).flip(other)


def test_no_two_variants_share_an_id():
    assert len({variant.id for variant in VARIANTS}) == len(VARIANTS)


def test_the_reference_follows_the_rules_in_force():
    published = ids_in_the_reference()
    assert not [id for id in published if id.startswith(("HOUSE", "STACK"))]
    housed = ids_in_the_reference(*(one.id for one in VARIANTS if one.id not in NOT_OF_THE_HOUSE))
    assert housed - published == {f"HOUSE-{n}" for n in range(1, 17)}
    assert published - housed == {
        f"CORE-{id}" for id in ("ARM-1", "DT-1", "NPC-1", "REC-1", "REC-2")
    }
    stacked = ids_in_the_reference("harm-stack", "easier-recovery")
    assert stacked - published == {f"STACK-{n}" for n in range(1, 9)}
    assert published - stacked == {f"CORE-REC-{n}" for n in (1, 2, 3)}
