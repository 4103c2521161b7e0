"""A small campaign on disk, for the tests of storage."""

import sqlite3
from contextlib import closing

from moondice.campaign.create import create_from
from moondice.campaign.open_campaign import OpenCampaign
from moondice.rules.dice import Source, Throw, parse_dice
from moondice.rules.engine.rolling import open_roll, throw_dice
from moondice.rules.sheets.campaign import Campaign
from moondice.rules.sheets.character import Character
from moondice.rules.sheets.clock import Clock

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
