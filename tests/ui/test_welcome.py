"""The welcome, and making a campaign from it."""

from moondice.host.campaigns import Recent


def test_the_first_tab_reaches_the_sample(launch):
    gm = launch()
    gm.press("Tab")
    gm.press("Return")
    assert gm.named("Wren")


def test_a_new_campaign_is_one_key_a_name_and_enter(gm):
    gm.press("Ctrl+N")
    gm.type("Bell Tower")
    assert gm.desk.file.path.name == "Bell Tower.moondice"


def test_a_folder_that_cannot_be_looked_in_is_named_and_crashes_nothing(gm, tmp_path):
    gm.desk.campaigns.folder = tmp_path / ("long" * 80)
    gm.desk.prefs.set("recent", Recent(paths=[str(gm.desk.folder / "Old.moondice")]))
    gm.press("Ctrl+N")
    for door in ("Try the sample", "Just dice and clocks"):
        gm.click(door)
        assert gm.notice.startswith("Cannot make the folder")
