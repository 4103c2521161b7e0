from moondice.rules.core.clocks.progress import add_clock
from tests.evening import Evening


def test_typed_words_are_journalled_as_typed_and_an_owner_by_name():
    game = Evening()
    wren = game.add("Wren")
    game.set(wren, alias="crew")
    assert game.said == ["Wren: alias none → crew"]
    game.do(add_clock, "The debt")
    game.set("clock-1", owner=wren)
    assert game.said == ["The debt: owner none → Wren"]
