"""Which token opens which seat, and which one opens the join page."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from moondice.campaign.events import Event
from moondice.host.authority import Authority
from moondice.host.notices import Notices
from moondice.host.seat_links_file import (
    Links,
    SeatLink,
    links_path,
    new_token,
    read_links,
    same_token,
    write_links,
)
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id

NO_SUCH_SEAT = "That character is not at the table."


class SeatLinks:
    """A link opens one seat of one campaign's file, until the GM takes it back.

    `seat_of` and `is_join_token` may be called from any thread.
    """

    def __init__(self, authority: Authority, notices: Notices) -> None:
        self._authority, self._notices = authority, notices
        self.changed: Event[[]] = Event()
        self._path: Path | None = None
        self._links: Links | None = None
        # The links whose characters exist. Other threads read it, so it is replaced, not changed.
        self._working: Mapping[Id, str] = {}
        authority.opened.listen(self._open)
        authority.changed.listen(self._follow)

    @property
    def join_token(self) -> str:
        return self._made().join

    def is_join_token(self, token: str) -> bool:
        links = self._links
        return links is not None and same_token(token, links.join)

    def seat_of(self, token: str) -> Id | None:
        found = [seat for seat, real in self._working.items() if same_token(token, real)]
        return found[0] if found else None

    @property
    def seated(self) -> frozenset[Id]:
        """The characters who have a link."""
        return frozenset(self._working)

    def token(self, seat: Id) -> str:
        """The seat's token, made if it has none."""
        return self._working.get(seat) or self.renew(seat)

    def take_back(self, seat: Id) -> None:
        if self._links and seat in self._links.seats:
            self._keep({id: link for id, link in self._links.seats.items() if id != seat})

    def renew(self, seat: Id) -> str:
        """A new token for the seat. The old one stops working."""
        character = self._authority.game.campaign.characters.get(seat)
        if character is None:
            raise RuleError(NO_SUCH_SEAT)
        link = SeatLink(token=new_token(), name=character.name)
        self._keep(self._made().seats | {seat: link})
        return link.token

    def _made(self) -> Links:
        if self._links is None:
            self._path = links_path(self._authority.campaign)
            self._links = Links(join=new_token())
            self._keep({})
        return self._links

    def _keep(self, seats: Mapping[Id, SeatLink]) -> None:
        self._links = self._made().but(seats=dict(seats))
        if self._path:
            self._notices.attempt(partial(write_links, self._path, self._links))
        self._refresh()

    def _refresh(self) -> None:
        characters = self._authority.game.campaign.characters
        seats = self._links.seats if self._links else {}
        self._working = {id: link.token for id, link in seats.items() if id in characters}
        self.changed.announce()

    def _open(self) -> None:
        file = self._authority.file
        self._working = {}
        self._path = links_path(file) if file else None
        self._links = read_links(self._path) if self._path else None
        seats = self._links.seats if self._links else {}
        # An older or another version of the file may give a link's id to somebody else.
        names = {id: one.name for id, one in self._authority.game.campaign.characters.items()}
        valid = {id: link for id, link in seats.items() if names.get(id) == link.name}
        if valid == seats:
            self._refresh()
        else:
            self._keep(valid)

    def _follow(self, changed: frozenset[Id]) -> None:
        """A deleted character's link stops working, and works again if the deletion is undone."""
        characters = self._authority.game.campaign.characters
        if self._links is None or changed.isdisjoint(seats := self._links.seats):
            return
        here = seats.keys() & characters
        if renamed := [id for id in here if characters[id].name != seats[id].name]:
            self._keep(seats | {id: seats[id].but(name=characters[id].name) for id in renamed})
        elif here != self._working.keys():
            self._refresh()
