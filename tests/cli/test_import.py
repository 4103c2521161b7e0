"""`moondice import`: its report and its options."""

import io
import json

from tests.campaign.filing import small_file
from tests.campaign.other_tools import character


def test_the_report_is_harmless_and_says_what_was_assumed(moondice, tmp_path):
    path, odd, czech = small_file(tmp_path / "crew.moondice"), tmp_path / "a", tmp_path / "b"
    odd.write_text("name,tier,\x1b[2J\n\x1b[31mEel\x1b]0;title\x07 \x9bWives,1,x", "utf-8")
    czech.write_text("name;tier\nČerní úhoři;2", "cp1250")
    before = path.read_bytes()

    ran = moondice("import", path, odd, czech, "--preview")
    assert "2 new factions" in ran.out
    assert r"\x1b[31mEel" in ran.out
    assert all(letter.isprintable() for letter in (ran.out + ran.err).replace("\n", ""))
    assert "b was assumed to be in the encoding cp1252" in ran.err
    assert path.read_bytes() == before

    ran = moondice("import", path, czech, "--encoding", "cp1250")
    assert ("Černí úhoři" in ran.out, ran.err) == (True, "")


def test_a_played_character_is_replaced_only_when_asked(moondice, tmp_path):
    path, source = small_file(tmp_path / "crew.moondice"), tmp_path / "actor"
    source.write_text(json.dumps(character() | {"name": "Wren"}))
    kept = moondice("import", path, source)
    assert (kept.out.strip(), "--played replace" in kept.err) == ("Nothing changes.", True)
    assert "sheet is replaced" in moondice("import", path, source, "--played", "replace").out


def test_our_own_json_is_piped_in_whole_past_the_limit_on_others(moondice, tmp_path, monkeypatch):
    def pipe_in(data, name):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        return moondice("import", tmp_path / name, "-")

    exported = tmp_path / "crew.json"
    assert moondice("export", small_file(tmp_path / "crew.moondice"), exported).status == 0
    monkeypatch.setattr("moondice.campaign.exchange.limits.MOST_BYTES", 300)
    assert exported.stat().st_size > 1000
    assert pipe_in(exported.read_bytes(), "again.moondice").out.startswith("Made ")
    assert "past the limit" in pipe_in(b"name,tier\n" + b"Eels,1\n" * 99, "crew.moondice").refusal
