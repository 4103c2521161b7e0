"""An import from the window: reading the files, previewing them, and accepting or cancelling."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from moondice.campaign.events import Event
from moondice.campaign.storage.disk import free_name
from moondice.host.authority import Authority
from moondice.host.campaigns import SUFFIX, Campaigns
from moondice.host.notices import Notices
from moondice.host.threads import Post
from moondice.rules.engine.game import Game
from moondice.rules.errors import RuleError

if TYPE_CHECKING:
    from moondice.campaign.exchange.contents import Given
    from moondice.campaign.exchange.incoming import Addition
    from moondice.campaign.exchange.report import Answer, Report
    from moondice.campaign.exchange.whole import WholeCampaign

_TIME_TO_PAINT = 0.05  # seconds

_Read: TypeAlias = "tuple[Addition, Report] | WholeCampaign"


class Importing:
    """Holds one import until the GM accepts or cancels it. A long one is read on a thread."""

    def __init__(
        self, authority: Authority, notices: Notices, campaigns: Campaigns, post: Post
    ) -> None:
        self._authority, self._notices, self._campaigns = authority, notices, campaigns
        self._post = post
        self.changed: Event[[]] = Event()
        self.wanted: Event[[]] = Event()  # there is progress or a preview to show
        self.waiting: Addition | None = None
        self.progress = ""  # what is being done, while that takes a while
        self.encoding = ""  # the text encoding that the GM chose, if any
        self._files: Sequence[Given] = ()
        self._long = False  # whether the files take long enough to need a sign of progress
        self._turn = 0  # rises at each cancel, so that a thread's late results are ignored
        self._previewed: tuple[int, Report] | None = None
        authority.opened.listen(self.cancel)

    def offer(self, files: Sequence["Given"], encoding: str = "") -> None:
        """Read the files, in place of any that wait. A refusal leaves nothing waiting."""
        from moondice.campaign.exchange.incoming import is_long

        self.cancel()
        self._files, self.encoding = files, encoding
        game = Game(self._authority.game.campaign, self._authority.game.rulebook)
        read = partial(_read, files, encoding, game)
        revision, turn = self._authority.revision, self._turn

        def later(call: Callable[..., object], *args: object) -> None:
            self._post(lambda: turn == self._turn and call(*args))

        def work() -> None:
            try:
                later(self._take, read(partial(later, self._show_progress)), revision)
            except BaseException as error:
                later(self._fail, error)

        self._long = is_long(files)
        if self._long:
            self._show_progress("Reading…")
            self.wanted.announce()
            threading.Thread(target=work, name="import", daemon=True).start()
        else:
            self._notices.attempt(lambda: self._take(read(lambda words: None), revision))

    def offer_text(self, text: str) -> None:
        """Like `offer`, for text that was pasted or dropped."""
        from moondice.campaign.exchange.contents import Pasted

        self.offer([Pasted(text.encode(errors="replace"))])

    def set_encoding(self, encoding: str) -> None:
        self.offer(self._files, encoding)

    def answer(self, question: str, answer: "Answer") -> None:
        if self.waiting:
            self.waiting = replace(self.waiting, answers=self.waiting.answers | {question: answer})
            self._previewed = None
            self.changed.announce()

    def preview(self) -> "Report":
        """What the import would do now. Play goes on while it waits, so this may be refused."""
        assert self.waiting
        revision = self._authority.revision
        if self._previewed is None or self._previewed[0] != revision:
            self._previewed = (revision, self.waiting.preview(self._authority.game))
        return self._previewed[1]

    def accept(self, name: str = "", edition: str = "published") -> None:
        """With no campaign open, this first starts one of that name and edition."""
        if self.waiting is None or self.progress:
            return
        add, turn = partial(self._notices.attempt, partial(self._add, name, edition)), self._turn
        if self._long:
            self._show_progress("Importing…")
            self._post(lambda: turn == self._turn and add(), _TIME_TO_PAINT)
        else:
            add()

    def cancel(self) -> None:
        self._turn += 1
        self.waiting, self._previewed, self.progress = None, None, ""
        self.changed.announce()

    def _show_progress(self, words: str) -> None:
        self.progress = words
        self.changed.announce()

    def _fail(self, error: BaseException) -> None:
        self.cancel()
        if not isinstance(error, RuleError):
            raise error
        self._notices.tell(str(error), bad=True)

    def _take(self, read: _Read, revision: int) -> None:
        self.progress = ""
        if isinstance(read, tuple):
            self.waiting, self._previewed = read[0], (revision, read[1])
            self.wanted.announce()
        else:
            self._offer_campaign(self._files[0].name, read)
        self.changed.announce()

    def _offer_campaign(self, name: str, found: "WholeCampaign") -> None:
        def create() -> None:
            path = free_name(self._campaigns.home() / f"{Path(name).stem}{SUFFIX}")
            found.create(path)
            self._campaigns.open(path)

        about = f"{name} holds “{found.campaign.table.name}”: {found.summary}."
        if found.assumed:
            about += f" Its encoding was assumed to be {found.assumed}."
        make = partial(self._notices.attempt, create)
        self._notices.tell(about, actions=[("Import as a new campaign", make)])

    def _add(self, name: str, edition: str) -> None:
        self._show_progress("")
        if (addition := self.waiting) is None:
            return
        if self._authority.file or self._campaigns.start(name or self._crew_name(), edition):
            report = self._authority.add_import(addition)
            self.cancel()
            self._notices.tell(f"{report.title}. One Undo takes it back.")

    def _crew_name(self) -> str:
        return self.preview().crew or Path(self._files[0].name).stem


def _read(
    files: Sequence["Given"], encoding: str, game: Game, progress: Callable[[str], object]
) -> _Read:
    from moondice.campaign.exchange.incoming import read_import
    from moondice.campaign.exchange.whole import WholeCampaign

    found = read_import(*files, encoding=encoding, progress=progress)
    if isinstance(found, WholeCampaign):
        return found
    progress("Matching it to the campaign…")
    return found, found.preview(game)
