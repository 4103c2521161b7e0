"""Who is asking for a seat, and who is connected."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from moondice.campaign.events import Event
from moondice.host.authority import Authority, Request
from moondice.host.seat_links import NO_SUCH_SEAT, SeatLinks
from moondice.host.seat_links_file import new_token, same_token
from moondice.host.threads import Post
from moondice.rules.core.character.guide import begin_character
from moondice.rules.engine.moves import move
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id

MOST_REQUESTS, MOST_FROM_ONE_PHONE = 16, 8
LONGEST_NAME = 60
TICKET_LASTS = 600.0  # seconds


@dataclass(frozen=True, eq=False)
class SeatRequest:
    """A visitor who waits for the GM to let them in."""

    name: str
    seat: Id | None  # None asks for a new character
    phone: str = ""  # the phone's network address
    ticket: str = field(default_factory=new_token, repr=False)


class Lobby:
    """Visitors wait here until the GM gives them a seat's link, or turns them away."""

    def __init__(self, authority: Authority, links: SeatLinks, post: Post) -> None:
        self._authority, self._links, self._post = authority, links, post
        self.changed: Event[[]] = Event()  # also when the links change
        self.requests: tuple[SeatRequest, ...] = ()  # oldest first
        self.connected: frozenset[Id] = frozenset()
        self._let_in: dict[SeatRequest, str] = {}
        authority.opened.listen(self.clear)
        authority.changed.listen(self._drop_requests_for_the_deleted)
        links.changed.listen(self._follow_links)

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

    def ask(self, seat: Id | None = None, name: str = "", phone: str = "") -> str:
        """Ask for a seat, or for a new character of this name. Gives the visitor's ticket."""
        if seat is None:
            name = _checked(name)
        elif not (name := next((n for n, id in self.seats().items() if id == seat), "")):
            raise RuleError(NO_SUCH_SEAT)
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
            if same_token(ticket, request.ticket) and self._links.seat_of(token):
                return token
        return ""

    def let_in(self, request: SeatRequest) -> Id:
        """Give the visitor the seat. A phone that had it before loses it."""
        if request not in self.requests:
            raise RuleError(f"The request for {request.name} is no longer waiting.")
        seat = request.seat or self._new_character(request.name)
        self._let_in[request] = self._links.renew(seat)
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

    def _follow_links(self) -> None:
        self.connected &= self._links.seated
        self.changed.announce()

    def _drop_requests_for_the_deleted(self, changed: frozenset[Id]) -> None:
        characters = self._authority.game.campaign.characters
        for request in self.requests:
            if request.seat and request.seat not in characters:
                self.turn_away(request)


def _checked(name: str) -> str:
    """The name that a visitor typed, made fit for one line of the GM's window, or refused."""
    name = "".join(letter for letter in " ".join(name.split()) if letter.isprintable()).strip()
    if not name:
        raise RuleError("Give your character a name.")
    if len(name) > LONGEST_NAME:
        raise RuleError(f"A name can have up to {LONGEST_NAME} characters.")
    return name
