"""The Rules page."""


def test_a_topic_is_picked_from_the_menu_and_its_cards_are_packed_without_holes(gm):
    page = gm.page("Rules")
    gm.click(page.topics)
    gm.pick("Rolls")
    assert {entry.topic for entry in page.shown} == {"Rolls"}
    cards = page.sections["Rolls"].cards.widgets.values()
    assert len({card.x() for card in cards}) == 2
    for card in cards:
        assert card.height() == card.heightForWidth(card.width())


def test_a_search_that_finds_nothing_offers_the_way_back(gm):
    page = gm.page("Rules")
    everything = page.shown
    gm.press("/")
    gm.type("zeppelin")
    assert not page.shown
    gm.click("Show every rule", page)
    assert page.shown == everything
