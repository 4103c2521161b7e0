"""Pictures that are dropped, pasted or opened. They are prepared on a thread of their own."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from moondice.campaign.events import Event
from moondice.host.authority import Authority, Request
from moondice.host.notices import NoticeAction, Notices
from moondice.host.photos import Photos, PhotoSource
from moondice.host.screen import ScreenContent
from moondice.host.threads import Post
from moondice.rules.core.table.edits import delete
from moondice.rules.core.table.handouts import add_picture
from moondice.rules.engine.moves import move
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.words import count


class Handouts:
    """Turns pictures into handouts, unless an open roll is waiting for a photo of its dice."""

    def __init__(
        self,
        authority: Authority,
        notices: Notices,
        photos: Photos,
        screen: ScreenContent,
        post: Post,
    ) -> None:
        self._authority, self._notices, self._post = authority, notices, post
        self._photos, self._screen = photos, screen
        self.added: Event[[Id]] = Event()
        self._worker = ThreadPoolExecutor(1, "handouts")
        self._preparing: set[Future[bytes]] = set()
        authority.opened.listen(self._stop_waiting)

    @property
    def busy(self) -> bool:
        return bool(self._preparing)

    def take(self, sources: Sequence[PhotoSource]) -> None:
        """Take pictures that may be dice or handouts. The GM is told which, and can switch."""
        if len(sources) == 1 and self._authority.game.campaign.roll:
            self._photos.read(sources[0], as_handout=partial(self.add, sources, show=True))
        else:
            self.add(sources)

    def add(self, sources: Sequence[PhotoSource], show: bool = False) -> None:
        """Add each picture as a handout, in a move of its own. One notice then tells of all."""
        made: list[Id] = []
        refusals: list[str] = []

        def keep(place: int, future: Future[bytes]) -> None:
            if future not in self._preparing:
                return
            self._preparing.remove(future)
            try:
                made.append(self._keep(sources[place], future.result()))
            except RuleError as error:
                refusals.append(str(error))
            if place == len(sources) - 1:
                self._report(sources, made, refusals, show)

        if len(sources) > 1:
            self._notices.tell(f"Adding {count(len(sources), 'picture')}…")
        for place, source in enumerate(sources):
            self._preparing.add(future := self._worker.submit(_prepare, source))
            future.add_done_callback(partial(self._hand_back, partial(keep, place)))

    def close(self) -> None:
        self._stop_waiting()
        self._worker.shutdown()

    def _hand_back(self, keep: Callable[[Future[bytes]], None], future: Future[bytes]) -> None:
        self._post(partial(keep, future))

    def _keep(self, source: PhotoSource, data: bytes) -> Id:
        name = source.stem if isinstance(source, Path) else "Pasted picture"
        name = " ".join(name.encode(errors="replace").decode().replace("_", " ").split())
        key = self._authority.put_picture(data)
        self._authority.submit(Request(move(add_picture, name, key)))
        self.added.announce(id := list(self._authority.game.campaign.handouts)[-1])
        return id

    def _report(
        self, sources: Sequence[PhotoSource], made: list[Id], refusals: list[str], show: bool
    ) -> None:
        if show and made:
            self._screen.show_handout(made[0])
            return
        words, actions = list(refusals[:3]), list[NoticeAction]()
        if len(refusals) > 3:
            words.append(f"{len(refusals) - 3} more could not be used.")
        if made and len(sources) == 1:
            words.append(f"“{self._authority.game.name_of(made[0])}” is among the handouts.")
            actions = [
                ("Show the players", partial(self._screen.show_handout, made[0])),
                ("Read it as dice", partial(self._read_instead, made[0], sources[0])),
            ]
        elif made:
            words.insert(0, f"Added {count(len(made), 'picture')}.")
            actions = [("See the handouts", partial(self._notices.show_page, "Handouts", made[0]))]
        self._notices.tell(" ".join(words), bad=bool(refusals), actions=actions)

    def _read_instead(self, id: Id, source: PhotoSource) -> None:
        if self._notices.attempt(lambda: self._authority.submit(Request(move(delete, id)))):
            self._photos.read(source, as_handout=partial(self.add, [source], show=True))

    def _stop_waiting(self) -> None:
        preparing, self._preparing = self._preparing, set()
        for future in preparing:
            future.cancel()


def _prepare(source: PhotoSource) -> bytes:
    from moondice.devices.photos.shrinking import shrunk

    return shrunk(source if isinstance(source, Path) else source())
