import pytest


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Con", "Con campaign.moondice"),
        ("aux. Crew", "aux campaign. Crew.moondice"),
        ("Con artists", "Con artists.moondice"),
        ('Crows: "who\x07next?"', "Crows who next.moondice"),
    ],
)
def test_a_new_campaign_gets_a_name_that_windows_can_open(table, name, file):
    assert table.host.campaigns.start(name)
    assert table.host.authority.campaign.path.name == file
