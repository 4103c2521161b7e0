import pytest

from moondice.campaign.storage.snapshot import snapshot


def made(moondice, path, *options):
    assert moondice("new", path, *options).status == 0
    with snapshot(path) as file:
        return file.campaign()


def test_a_new_campaign_is_empty_and_the_sample_is_a_crew_of_four(moondice, tmp_path):
    assert not made(moondice, tmp_path / "empty.moondice").characters
    assert len(made(moondice, tmp_path / "sample.moondice", "--sample").characters) == 4


def test_new_never_overwrites(moondice, tmp_path):
    notes = tmp_path / "crew.moondice"
    notes.write_text("years of notes")
    assert "already exists" in moondice("new", notes).refusal
    assert notes.read_text() == "years of notes"


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [("absent/crew.moondice", [], "absent"), ("crew.moondice", ["--edition", "3"], "quick-start")],
)
def test_a_refusal_leaves_nothing_behind(moondice, tmp_path, name, options, cause):
    assert cause in moondice("new", tmp_path / name, *options).refusal
    assert not list(tmp_path.iterdir())
