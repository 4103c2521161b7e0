from tests.ui import first_evening


def test_the_manuals_first_evening_leads_from_nothing_to_a_tick_and_a_wound(launch):
    gm = launch()
    first_evening.make_the_campaign(gm)
    first_evening.make_the_characters(gm)
    first_evening.make_the_crew(gm)
    first_evening.start_the_evening(gm)
    first_evening.roll(gm)
    assert "Partial" in gm.words(gm.panel.latest)
    gm.click("Tick Over the wall by 2")
    gm.click("Harm")
    gm.type("Cut hand")
    gm.click("Accept")
    assert (gm.named("Over the wall").filled, gm.named("Over the wall").size) == (2, 4)
    assert [harm.name for harm in gm.named("Wren").harm] == ["Cut hand"]
    assert gm.game.crew.name == "The Lantern Moths"
