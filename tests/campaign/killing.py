"""Kill a player of moves at random moments, and look at what is left.

Run as `python -m tests.campaign.killing FILE ROUNDS`, with a FILE to be made.
It forks, so it is a process of its own.
"""

import os
import random
import resource
import signal
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from moondice.campaign.check import check_campaign
from moondice.campaign.open_campaign import OpenCampaign
from moondice.campaign.storage.snapshot import snapshot
from moondice.rules.core.table.edits import edit
from tests.campaign.filing import ALARM, WREN, opened, small_file


def number_two_sheets(draft, number):
    draft.name(f"Move {number}")
    draft.put(draft.character(WREN).but(coin=0, alias=str(number), notes="x" * (number % 7 * 900)))
    draft.put(draft.campaign.clocks[ALARM].but(order=number))


def play_until_killed(path, shown):
    campaign = OpenCampaign.open(path)
    assert not campaign.disk.remark
    assert not campaign.left_behind
    for number in count(campaign.game.campaign.clocks[ALARM].order + 1):
        campaign.do(number_two_sheets, number)
        os.write(shown, b"%d\n" % number)


def die_in_mid_commit(path):
    """The system kills a process that writes past its limit, which leaves the file half written."""
    campaign = OpenCampaign.open(path)
    campaign.do(edit, WREN, stress=6)
    campaign.backups.finish()
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (campaign.path.stat().st_size,) * 2)
    campaign.do(edit, WREN, stress=7, notes="long " * 9000)


def main(path, rounds):
    rng = random.Random(18)
    with opened(small_file(path)) as campaign:
        campaign.do(number_two_sheets, 1)
    journals = 0
    for _ in range(rounds):
        seen, shown = os.pipe()
        if not (child := os.fork()):
            try:
                play_until_killed(path, shown)
            finally:
                os._exit(1)
        os.close(shown)
        with os.fdopen(seen) as moves:
            first = moves.readline()
            time.sleep(rng.uniform(0, 0.02))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            last_shown = int([first, *moves][-1])
        journals += Path(f"{path}-journal").exists()
        with snapshot(path) as file:
            campaign, entries = file.campaign(), file.value("SELECT count(*) FROM journal")
        saved = campaign.clocks[ALARM].order
        assert saved in (last_shown, last_shown + 1), (saved, last_shown)
        assert (campaign.characters[WREN].alias, entries) == (str(saved), saved)
    check_campaign(path)
    print(f"{rounds} kills, {journals} in mid-commit, {saved} moves, none lost")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as backups:
        os.environ["XDG_DATA_HOME"] = backups
        main(Path(sys.argv[1]), int(sys.argv[2]))
