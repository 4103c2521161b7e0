"""How the host tells the GM something."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from moondice.campaign.events import Event
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id

# A button's words, and what it does.
NoticeAction = tuple[str, Callable[[], object]]


class Notice(NamedTuple):
    """A sentence or two for the GM, with any buttons that go beside them."""

    text: str
    bad: bool = False
    actions: Sequence[NoticeAction] = ()


class Notices:
    """Passes news and refusals to whichever front end the GM is using."""

    def __init__(self) -> None:
        self.told: Event[[Notice]] = Event()
        self.refused: Event[[RuleError]] = Event()  # after the refusal has been told
        self.page_wanted: Event[[str, Id]] = Event()

    def tell(self, text: str, *, bad: bool = False, actions: Sequence[NoticeAction] = ()) -> None:
        """Say something without holding up play."""
        self.told.announce(Notice(text, bad, actions))

    def attempt(self, action: Callable[[], object]) -> bool:
        """Run the action. If it is refused, say why and give False."""
        try:
            action()
        except RuleError as error:
            self.tell(str(error), bad=True)
            self.refused.announce(error)
            return False
        return True

    def show_page(self, name: str, subject: Id = "") -> None:
        self.page_wanted.announce(name, subject)
