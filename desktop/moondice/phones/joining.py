"""The pages behind the join link. They show the characters' names, and nothing else."""

from functools import partial
from urllib.parse import parse_qsl

from aiohttp import web

from moondice.host.host import Host
from moondice.phones import rendering, replies
from moondice.phones.crossing import on_host
from moondice.phones.door import connection_of, read_body
from moondice.phones.limits import Ended
from moondice.rules.errors import RuleError

_NOT_LET_IN = "You were not let in, or waited too long. You can ask again."


class JoinPages:
    """Asking for a seat, and waiting for the GM. It all works without a script."""

    def __init__(self, host: Host) -> None:
        self._host, self._lobby = host, host.lobby

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/join/{token}", self._to_the_choices),
            web.get("/join/{token}/", self._choices),
            web.post("/join/{token}/ask", self._ask),
            web.get("/join/{token}/wait/{ticket}", self._wait),
        ]

    async def _to_the_choices(self, request: web.Request) -> web.Response:
        return replies.go_to(f"/join/{request.match_info['token']}/")

    async def _choices(self, request: web.Request, refusal: str = "") -> web.Response:
        names = await on_host(self._host, partial(self._names, request.match_info["token"]))
        status = 422 if refusal else 200
        if "again" in request.query:
            refusal = _NOT_LET_IN
        return replies.page(request, rendering.join_page(names, refusal), status)

    async def _ask(self, request: web.Request) -> web.Response:
        form = dict(parse_qsl((await read_body(request)).decode(errors="replace")))
        token, phone = request.match_info["token"], connection_of(request).address
        try:
            ticket = await on_host(self._host, partial(self._ticket, token, form, phone))
        except RuleError as error:
            return await self._choices(request, str(error))
        return replies.go_to(f"/join/{token}/wait/{ticket}")

    async def _wait(self, request: web.Request) -> web.Response:
        ticket, lobby = request.match_info["ticket"], self._lobby
        waiting, token = await on_host(
            self._host, lambda: (lobby.request_of(ticket), lobby.token_for(ticket))
        )
        if token:
            return replies.go_to(f"/seat/{token}/")
        if waiting is None:
            return replies.go_to(f"/join/{request.match_info['token']}/?again")
        return replies.page(request, rendering.wait_page(waiting.name))

    def _names(self, token: str) -> list[str]:
        # Another campaign may have been opened since the request passed the door.
        if not self._host.links.is_join_token(token):
            raise Ended
        return list(self._lobby.seats())

    def _ticket(self, token: str, form: dict[str, str], phone: str) -> str:
        names = self._names(token)
        if "seat" not in form:
            return self._lobby.ask(name=form.get("name", ""), phone=phone)
        if form["seat"] not in names:
            raise RuleError("That character is no longer at the table.")
        return self._lobby.ask(self._lobby.seats()[form["seat"]], phone=phone)
