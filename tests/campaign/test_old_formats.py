"""Campaigns as each released format wrote them. If one fails, write a migration."""

import lzma

import pytest

from moondice.campaign.check import check_campaign
from moondice.campaign.exchange.incoming import read_import
from tests.campaign.filing import opened
from tests.campaign.make_fixture import EDITIONS, FOLDER, NAME

FORMATS = sorted({int(path.name.split("-")[0]) for path in FOLDER.glob("*-published.*")})


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("format", FORMATS)
def test_it_opens_whole(tmp_path, format, edition):
    path, export = tmp_path / "old.moondice", tmp_path / "old.json"
    for old in (path, export):
        packed = FOLDER / f"{format}-{edition}{old.suffix}.xz"
        old.write_bytes(lzma.decompress(packed.read_bytes()))
    exported = read_import(export)
    assert check_campaign(path) == exported.summary

    with opened(path) as file:
        campaign = file.game.campaign
        assert campaign == exported.campaign
        zoe, guild = [*campaign.characters.values()][-1], [*campaign.factions.values()][-1]
        assert (zoe.name, zoe.rating("hunt"), zoe.stash, zoe.notes) == (NAME, 2, 17, "Two\nlines")
        assert (guild.tier, guild.status, guild.secrets) == (5, -2, "Bankrupt")
        assert file.picture(zoe.portrait).startswith(b"\x89PNG")
        assert campaign.packs["pack-1"].items[0].name == "Épée"
        assert (campaign.roll.kind, campaign.last.throw.corrected) == ("fortune", True)
        assert any(prompt.who == zoe.id for prompt in campaign.prompts.values())
        marks = [(entry.undone, entry.superseded) for entry in file.journal(3)]
        assert marks == [(True, False), (False, False), (False, True)]
        file.redo()
        assert file.game.character(zoe.id).stash == 18
        for _ in range(20):
            file.undo()
        assert NAME not in [one.name for one in file.game.campaign.characters.values()]
