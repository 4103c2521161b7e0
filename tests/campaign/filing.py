"""A small campaign on disk, for the tests of storage."""

import lzma
import os
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from moondice.campaign.create import create_from
from moondice.campaign.exchange.incoming import read_import
from moondice.campaign.open_campaign import OpenCampaign
from moondice.rules.dice import Source, Throw, parse_dice
from moondice.rules.engine.rolling import open_roll, throw_dice
from moondice.rules.model.campaign import Campaign
from moondice.rules.model.character import Character
from moondice.rules.model.clock import Clock

FIXTURES = Path(__file__).parent / "fixtures"
WREN, BRACK, ALARM = "character-1", "character-2", "clock-1"


def small_file(path):
    sheets = [
        Character(id=WREN, name="Wren", stress=5, actions={"prowl": 2}),
        Character(id=BRACK, name="Brack", actions={"wreck": 1}),
        Clock(id=ALARM, name="Alarm"),
    ]
    create_from(path, Campaign.of(sheets))
    return path


def opened(path):
    return closing(OpenCampaign.open(path))


def reopened(campaign):
    campaign.close()
    return opened(campaign.path)


def typed(dice):
    return Throw(dice=parse_dice(dice), source=Source.TYPED)


def resist(campaign, die):
    campaign.do(open_roll, "resistance", who=WREN, trait="prowess")
    campaign.do(throw_dice, typed(die))


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def interrupted(folder, suffix=".moondice"):
    """The sample as format 1 left it, or a campaign made from its export.

    Its eighth clock was deleted. Brack threw a 6 for a group that waits for Wren, who has thrown
    5 4 m6 m3 for a prowl of her own.
    """
    old, packed = folder / f"old{suffix}", FIXTURES / f"1-interrupted{suffix}.xz"
    old.write_bytes(lzma.decompress(packed.read_bytes()))
    if suffix == ".json":
        read_import(old).create(old.with_suffix(".moondice"))
    return opened(old.with_suffix(".moondice"))


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it steps down for the while."""
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)
