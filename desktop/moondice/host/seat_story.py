"""What the phones' Story tab needs from the campaign's file: the journal, and pictures."""

from functools import lru_cache

from moondice.campaign.history.journal import Entry
from moondice.campaign.open_campaign import OpenCampaign
from moondice.devices.photos.shrinking import cropped
from moondice.host.authority import Authority
from moondice.rules.core.table.last_time import LAST_TIME
from moondice.rules.model.pending import Line
from moondice.rules.views.audience import THE_TABLE
from moondice.rules.views.journal import seen_journal
from moondice.rules.views.seat.story import Story, Told, picture_and_framing

MOST_TOLD = 40
_MOST_READ = 1000


class SeatStory:
    """Reads the end of the journal once after a move, for all seats, and only on demand."""

    def __init__(self, authority: Authority) -> None:
        self._authority = authority
        self._last_time: tuple[object, tuple[Line, ...]] = (None, ())
        self.picture = lru_cache(maxsize=4)(self._picture)
        self._story: tuple[object, Story] = (None, Story())

    def told(self) -> Story:
        file = self._authority.campaign
        # Each move, undo and redo makes a new game, even if it changes only the journal.
        if self._story[0] is not file.game:
            self._story = file.game, Story(_newest_told(file), self._told_last_time(file))
        return self._story[1]

    def _picture(self, figure: str) -> bytes | None:
        """What a `Figure` names, cut down to the part that the table was shown."""
        key, frame = picture_and_framing(figure)
        data = self._authority.campaign.picture(key)
        return cropped(data, frame.box) if data and frame.zoom > 1 else data

    def _told_last_time(self, file: OpenCampaign) -> tuple[Line, ...]:
        """A search of the whole journal is slow, so it is made once in an evening."""
        table = file.game.table
        when = (file, table.evening, table.last_time)
        if self._last_time[0] != when:
            self._last_time = when, table.last_time or _find_last_time(file)
        return self._last_time[1]


def _newest_told(file: OpenCampaign) -> tuple[Told, ...]:
    """Only entries that the table may read count, or a secret one would push an old one out."""
    entries: list[Entry] = []
    wanted = MOST_TOLD * 3 // 2
    while True:
        page = file.journal(wanted, entries[-1].id if entries else None)
        entries += page
        standing = [one for one in reversed(entries) if one.stands]
        seen = seen_journal(file.game, THE_TABLE, [one.in_full for one in standing])
        told = [Told(e.evening, e.score, s) for e, s in zip(standing, seen, strict=True) if s]
        if len(told) >= MOST_TOLD or len(page) < wanted or len(entries) >= _MOST_READ:
            return tuple(told[::-1][:MOST_TOLD])
        wanted = len(entries)


def _find_last_time(file: OpenCampaign) -> tuple[Line, ...]:
    for entry in file.journal(_MOST_READ // 10, search=LAST_TIME):
        lines = [one for one in entry.receipt.lines if one.text.startswith(LAST_TIME)]
        if lines and entry.stands and entry.evening == file.game.table.evening:
            return tuple(one.but(text=one.text.removeprefix(LAST_TIME)) for one in lines)
    return ()
