"""How the server's thread makes calls on the host's thread, which alone may touch the game."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from moondice.host.host import Host
from moondice.phones.limits import Refusal
from moondice.rules.errors import RuleError

T = TypeVar("T")


async def on_host(host: Host, call: Callable[[], T]) -> T:
    """Wait for the call's result. If the wait is cancelled in time, the call is never made."""
    future: Future[T] = Future()

    def make() -> None:
        if future.set_running_or_notify_cancel():
            fulfil(future, call)

    host.post(make)
    return await asyncio.wrap_future(future)


def fulfil(future: Future[T], call: Callable[[], T]) -> None:
    """Make the call on the host's thread, and pass its result or refusal to whoever waits."""
    try:
        future.set_result(call())
    except (Refusal, RuleError) as refusal:
        future.set_exception(refusal)
    except Exception:
        future.set_exception(Refusal(500, "Moondice hit a bug, and has told the GM."))
        raise
