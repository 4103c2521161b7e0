"""An import through the host: previewed, all or nothing, and one step to undo."""

from moondice.campaign.exchange.characters import character_json
from moondice.campaign.exchange.contents import Pasted
from moondice.campaign.exchange.whole import campaign_json

PACK = b'# Ours\nname = "Ours"\n[[items]]\nname = "Rope"\n'


def test_a_dozen_files_of_any_name_are_one_step(table, tmp_path):
    authority, importing = table.host.authority, table.host.importing
    before, wren = table.game.campaign, table.named("Wren")
    sheet = character_json(authority.campaign._file, wren.id)
    lists = [f"name,tier\nGang {number},1".encode() for number in range(10)]
    paths = [tmp_path / f"{number}.dat" for number in range(12)]
    for path, data in zip(paths, [sheet, PACK, *lists], strict=True):
        path.write_bytes(data)

    importing.offer([*paths, Pasted(b"{}", "odd"), Pasted(b"", "void")])
    assert importing.waiting is None
    assert "odd is not" in table.notices[-1].text
    assert "void is empty" in table.notices[-1].text
    importing.offer([*paths, Pasted(campaign_json(authority.campaign._file), "all")])
    table.run_until(lambda: not importing.progress)
    assert "by itself" in table.notices[-1].text

    importing.offer(paths)
    assert importing.preview().title == "From 12 files: 10 new factions"
    assert table.game.campaign == before
    importing.accept()
    now = table.game.campaign
    assert [one.name for one in now.characters.values()].count("Wren") == 2
    assert (len(now.factions) - len(before.factions), len(now.packs)) == (10, 1)
    authority.undo()
    assert table.game.campaign == before


def test_a_long_import_shows_progress_and_can_be_cancelled(table):
    importing, shown = table.host.importing, []
    importing.changed.listen(lambda: shown.append(importing.progress))
    long = Pasted(b"name,notes\nEel Wives," + b"on and " * 9000, "long.csv")
    importing.offer([Pasted(long.data.replace(b"Eel", b"Cancelled"))])
    importing.offer([long])
    table.run_until(lambda: importing.waiting)
    assert "Reading long.csv…" in shown
    importing.accept()
    assert importing.progress == "Importing…"
    table.run_until(lambda: not importing.waiting)
    assert [one.name for one in table.game.campaign.factions.values()][-1] == "Eel Wives"

    importing.offer([Pasted(long.data + b'\n"')])
    table.run_until(lambda: not importing.progress)
    assert "never closed" in table.notices[-1].text
