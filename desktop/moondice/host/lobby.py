"""Who may sit where: the players' links, who is asking for a seat, and who is connected."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from moondice.campaign.events import Event
from moondice.host.authority import Authority, Request
from moondice.host.lobby_links import (
    Link,
    Links,
    links_path,
    new_token,
    read_links,
    same_token,
    write_links,
)
from moondice.host.notices import Notices
from moondice.host.threads import Post
from moondice.rules.core.character.guide import begin_character
from moondice.rules.engine.moves import move
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id

MOST_REQUESTS, MOST_FROM_ONE_PHONE = 16, 8
LONGEST_NAME = 60
TICKET_LASTS = 600.0  # seconds

_NO_SUCH_SEAT = "That character is not at the table."


@dataclass(frozen=True, eq=False)
class SeatRequest:
    """A visitor who waits for the GM to let them in."""

    name: str
    seat: Id | None  # None asks for a new character
    phone: str = ""  # its address on the network
    ticket: str = field(default_factory=new_token, repr=False)


class Lobby:
    """A link opens one seat of one campaign's file, until the GM takes it back.

    `seat_of` and `is_join_token` may be called from any thread.
    """

    def __init__(self, authority: Authority, notices: Notices, post: Post) -> None:
        self._authority, self._notices, self._post = authority, notices, post
        self.changed: Event[[]] = Event()
        self.requests: tuple[SeatRequest, ...] = ()  # oldest first
        self.connected: frozenset[Id] = frozenset()
        self._let_in: dict[SeatRequest, str] = {}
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

    def seats(self) -> dict[str, Id]:
        """The characters who can be asked for, by name. A second Wren is “Wren (2)”."""
        characters = [
            (" ".join(one.name.split()) or "Unnamed", one.id)
            for one in self._authority.game.campaign.characters.values()
            if one.standing not in ("dead", "retired")
        ]
        names = {name for name, _ in characters}
        seats: dict[str, Id] = {}
        for name, id in characters:
            label, number = name, 1
            while label in seats or (number > 1 and label in names):
                number += 1
                label = f"{name} ({number})"
            seats[label] = id
        return seats

    def link(self, seat: Id) -> str:
        """The seat's token, made if it has none."""
        return self._working.get(seat) or self._new_link(seat)

    def take_back(self, seat: Id) -> None:
        if self._links and seat in self._links.seats:
            self._keep({id: link for id, link in self._links.seats.items() if id != seat})

    def ask(self, seat: Id | None = None, name: str = "", phone: str = "") -> str:
        """Ask for a seat, or for a new character of this name. Gives the visitor's ticket."""
        if seat is None:
            name = _checked(name)
        elif not (name := next((n for n, id in self.seats().items() if id == seat), "")):
            raise RuleError(_NO_SUCH_SEAT)
        # A phone that asks twice is in the queue once.
        others = [r for r in self.requests if (r.phone, r.seat, r.name) != (phone, seat, name)]
        from_here = sum(one.phone == phone for one in others)
        if len(others) >= MOST_REQUESTS or from_here >= MOST_FROM_ONE_PHONE:
            raise RuleError("Too many are waiting to be let in. Ask the GM, then try again.")
        request = SeatRequest(name, seat, phone)
        self.requests = (*others, request)
        self._post(partial(self.turn_away, request), TICKET_LASTS)
        self.changed.announce()
        return request.ticket

    def request_of(self, ticket: str) -> SeatRequest | None:
        """The request with this ticket, while it waits."""
        return next((one for one in self.requests if same_token(ticket, one.ticket)), None)

    def token_for(self, ticket: str) -> str:
        """The link that this ticket's holder was given, if they were let in and still have it."""
        for request, token in self._let_in.items():
            if same_token(ticket, request.ticket) and self.seat_of(token):
                return token
        return ""

    def let_in(self, request: SeatRequest) -> Id:
        """Give the visitor the seat. A phone that had it before loses it."""
        if request not in self.requests:
            raise RuleError(f"The request for {request.name} is no longer waiting.")
        seat = request.seat or self._new_character(request.name)
        self._let_in[request] = self._new_link(seat)
        self._post(partial(self._let_in.pop, request, None), TICKET_LASTS)
        self.turn_away(request)
        return seat

    def turn_away(self, request: SeatRequest) -> None:
        if request in self.requests:
            self.requests = tuple(one for one in self.requests if one is not request)
            self.changed.announce()

    def set_connected(self, seats: Iterable[Id]) -> None:
        if (connected := frozenset(seats)) != self.connected:
            self.connected = connected
            self.changed.announce()

    def clear(self) -> None:
        """Nobody is connected or waiting. The links stay."""
        self.requests, self.connected = (), frozenset()
        self._let_in.clear()
        self.changed.announce()

    def _new_character(self, name: str) -> Id:
        before = self._authority.game.campaign.characters
        self._authority.submit(Request(move(begin_character, name)))
        [seat] = self._authority.game.campaign.characters.keys() - before
        return seat

    def _new_link(self, seat: Id) -> str:
        character = self._authority.game.campaign.characters.get(seat)
        if character is None:
            raise RuleError(_NO_SUCH_SEAT)
        link = Link(token=new_token(), name=character.name)
        self._keep(self._made().seats | {seat: link})
        return link.token

    def _made(self) -> Links:
        if self._links is None:
            self._path = links_path(self._authority.campaign)
            self._links = Links(join=new_token())
            self._keep({})
        return self._links

    def _keep(self, seats: Mapping[Id, Link]) -> None:
        self._links = self._made().but(seats=dict(seats))
        if self._path:
            self._notices.attempt(partial(write_links, self._path, self._links))
        self._refresh()

    def _refresh(self) -> None:
        characters = self._authority.game.campaign.characters
        seats = self._links.seats if self._links else {}
        self._working = {id: link.token for id, link in seats.items() if id in characters}
        self.connected &= self.seated
        self.changed.announce()

    def _open(self) -> None:
        file = self._authority.file
        self._working = {}
        self._path = links_path(file) if file else None
        self._links = read_links(self._path) if self._path else None
        self.requests, self._let_in = (), {}
        seats = self._links.seats if self._links else {}
        # An older or another version of the file may give a link's id to somebody else.
        names = {id: one.name for id, one in self._authority.game.campaign.characters.items()}
        true = {id: link for id, link in seats.items() if names.get(id) == link.name}
        if true == seats:
            self._refresh()
        else:
            self._keep(true)

    def _follow(self, changed: frozenset[Id]) -> None:
        """A deleted character's link stops, and works again if that is undone."""
        characters = self._authority.game.campaign.characters
        for request in self.requests:
            if request.seat and request.seat not in characters:
                self.turn_away(request)
        if self._links is None or changed.isdisjoint(seats := self._links.seats):
            return
        here = seats.keys() & characters
        if renamed := [id for id in here if characters[id].name != seats[id].name]:
            self._keep(seats | {id: seats[id].but(name=characters[id].name) for id in renamed})
        elif here != self._working.keys():
            self._refresh()


def _checked(name: str) -> str:
    """A stranger's words, fit for one line of the GM's window."""
    name = "".join(letter for letter in " ".join(name.split()) if letter.isprintable()).strip()
    if not name:
        raise RuleError("Give your character a name.")
    if len(name) > LONGEST_NAME:
        raise RuleError(f"A name can have up to {LONGEST_NAME} characters.")
    return name
