"""Everything behind a seat's link: its page, its stream, its moves and its pictures."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar, get_args

from aiohttp import web
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from moondice.host.host import Host
from moondice.host.seats import DiceTap, Tap
from moondice.phones import limits, replies
from moondice.phones.crossing import fulfil, on_host
from moondice.phones.door import connection_of, read_body
from moondice.phones.feed import PageFeed, Update
from moondice.phones.limits import Refusal
from moondice.phones.stream import Stream
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.views.seat.pieces import Tab

T = TypeVar("T")
Answer = tuple[str, Update]

_TABS: tuple[Tab, ...] = get_args(Tab)
_ANSWERS_KEPT = 64  # for each seat
_NOT_A_MOVE = "Moondice did not understand that. Reload the page, and try again."
_PICTURES = {b"\xff\xd8": "image/jpeg", b"\x89PNG": "image/png", b"RIFF": "image/webp"}


class _Envelope(BaseModel):
    """What comes with every move."""

    id: str = Field(min_length=1, max_length=100)
    tab: Tab = "now"


class SeatRoutes:
    """The routes behind a seat's link. A move that is sent again under the same id counts once."""

    def __init__(self, host: Host, feed: PageFeed) -> None:
        self._host, self._feed = host, feed
        self._answers = defaultdict[str, dict[str, asyncio.Task[Answer]]](dict)
        self._photos: Counter[str] = Counter()

    def routes(self) -> list[web.RouteDef]:
        seats = self._host.seats
        return [
            web.get("/seat/{token}", self._to_the_page),
            web.get("/seat/{token}/", self._page),
            web.get("/seat/{token}/events", self._events, allow_head=False),
            web.get("/seat/{token}/picture/{key}", self._picture),
            web.post("/seat/{token}/tap", self._moves(TypeAdapter(Tap), seats.tap)),
            web.post("/seat/{token}/dice", self._moves(TypeAdapter(DiceTap), seats.dice)),
            web.post("/seat/{token}/photo", self._photo),
        ]

    async def _to_the_page(self, request: web.Request) -> web.Response:
        return replies.go_to(f"/seat/{request.match_info['token']}/")

    async def _page(self, request: web.Request) -> web.Response:
        page = partial(self._feed.whole_page, request.match_info["token"], _tab(request, "sheet"))
        return replies.page(request, await on_host(self._host, page))

    async def _events(self, request: web.Request) -> web.StreamResponse:
        stream = Stream(request.match_info["token"], _tab(request, "now"))
        connection = connection_of(request)
        connection.streaming, connection.page = True, request.query.get("phone", "")
        try:
            await on_host(self._host, partial(self._feed.watch, stream))
            return await stream.run(request, connection)
        finally:
            self._host.post(partial(self._feed.unwatch, stream))

    async def _picture(self, request: web.Request) -> web.Response:
        token, key = request.match_info["token"], request.match_info["key"]
        try:
            data = await on_host(
                self._host, lambda: self._host.seats.picture(self._feed.seat(token), key)
            )
        except RuleError:
            raise Refusal(404, "That picture is not on show.") from None
        kinds = (kind for start, kind in _PICTURES.items() if data.startswith(start))
        return web.Response(body=data, content_type=next(kinds, "application/octet-stream"))

    def _moves(
        self, shape: TypeAdapter[T], make: Callable[[Id, T], object]
    ) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(request: web.Request) -> web.Response:
            token, body = request.match_info["token"], await read_body(request)
            try:
                sent, tap = _Envelope.model_validate_json(body), shape.validate_json(body)
            except ValidationError:
                raise Refusal(400, _NOT_A_MOVE) from None
            play = partial(self._feed.play, token, sent.tab, lambda seat: make(seat, tap))
            return await self._once(request, sent.id, partial(on_host, self._host, play))

        return handle

    async def _photo(self, request: web.Request) -> web.Response:
        token = request.match_info["token"]
        try:
            sent = _Envelope.model_validate(dict(request.query))
        except ValidationError:
            raise Refusal(400, _NOT_A_MOVE) from None
        if self._photos[token] >= limits.PHOTOS_AT_ONCE:
            raise Refusal(429, "Your last photo is still on its way. Wait for it, then try again.")
        with self._holding_a_photo(token):
            data = await read_body(request, photo=True)
        read = partial(self._read, token, sent.tab, request.query.get("roll", ""), data)
        return await self._once(request, sent.id, read)

    @contextmanager
    def _holding_a_photo(self, token: str) -> Iterator[None]:
        """Count a photo that is in memory. Its reading can outlast its connection."""
        self._photos[token] += 1
        try:
            yield
        finally:
            self._photos[token] -= 1

    async def _read(self, token: str, tab: Tab, roll: str, data: bytes) -> Answer:
        outcome: Future[Answer] = Future()
        # Marked as running, so that a timeout cannot cancel it before the host sets its result.
        outcome.set_running_or_notify_cancel()

        def answer(trouble: str) -> Answer:
            return trouble, self._feed.current(token, tab)

        def finish(trouble: str) -> None:
            fulfil(outcome, partial(answer, trouble))

        def hand_over() -> None:
            try:
                self._host.seats.photo(self._feed.seat(token), roll, data, finish)
            except RuleError as error:
                finish(str(error))

        with self._holding_a_photo(token), suppress(TimeoutError):
            await on_host(self._host, hand_over)
            return await asyncio.wait_for(asyncio.wrap_future(outcome), limits.LONGEST_READING)
        too_slow = "The photo took too long to read. Take another, or tap the faces."
        return await on_host(self._host, partial(answer, too_slow))

    async def _once(
        self, request: web.Request, id: str, start: Callable[[], Coroutine[Any, Any, Answer]]
    ) -> web.Response:
        answers = self._answers[request.match_info["token"]]
        if id not in answers:
            answers[id] = asyncio.create_task(start())
            # If the phone has hung up, nobody reads a refusal, and asyncio would log it.
            answers[id].add_done_callback(lambda task: task.cancelled() or task.exception())
            if len(answers) > _ANSWERS_KEPT:
                del answers[next(iter(answers))]
        refusal, update = await asyncio.shield(answers[id])
        return replies.data(request, {"refusal": refusal, **vars(update)})


def _tab(request: web.Request, default: Tab) -> Tab:
    return next((tab for tab in _TABS if tab == request.query.get("tab")), default)
