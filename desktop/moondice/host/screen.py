"""What the second screen shows. Which monitor it is on is the front end's business."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Literal

from moondice.campaign.events import Event
from moondice.host.authority import Authority, Request
from moondice.host.dice_feed import DiceFeed
from moondice.host.forms import OpenForms
from moondice.host.notices import Notices
from moondice.rules.core.table.handouts import handout_on_show, show_handout, take_down_handout
from moondice.rules.dice import Die
from moondice.rules.engine.moves import Move, move
from moondice.rules.frozen import Id
from moondice.rules.model.pending import LAST_ROLL, Roll, Setting
from moondice.rules.views.audience import Viewer
from moondice.rules.views.join import JoinCode
from moondice.rules.views.roll import result_on_show

if TYPE_CHECKING:
    from moondice.rules.views.table import PlayersView

Mode = Literal["players", "gm"]

_NOT_SHOWING = "The second screen is not showing. Press F2 first."


def _on_stage(view: "PlayersView") -> tuple[object, ...]:
    return view.roll, view.decision and view.decision.title, view.moment, view.handout


class ScreenContent:
    """Whom the second screen is for, whether it is blank, and which poster or result is up."""

    def __init__(self, authority: Authority, notices: Notices, feed: DiceFeed) -> None:
        self._authority, self._notices, self._tray = authority, notices, feed.tray
        self.changed: Event[[]] = Event()  # `view()` may give something new
        self.mode_changed: Event[[]] = Event()
        self.blank_changed: Event[[]] = Event()
        # The mode is not remembered: next time, the second monitor may be the players' TV.
        self.mode: Mode = "players"
        self.blank = False
        self.up = False  # the front end sets this while the screen is on a monitor or in a window
        self.poster = ""  # the poster that is up, by the name that `make_poster` takes
        self._arrangement = 0  # counts each move of the screen, and each monitor that comes or goes
        self._short_throw: tuple[Die, ...] = ()  # the dice thrown so far, while they are too few
        self._last_result: Roll | None = None  # the newest result that players may see
        self._code: JoinCode | None = None
        self._under_code: tuple[object, ...] = ()  # what was on show when the code was put up
        self._forms = OpenForms()
        self._last_handout: Id = ""  # the handout that was last on show
        self._picture = lru_cache(maxsize=1)(lambda key: authority.campaign.picture(key))
        authority.changed.listen(self._follow_game)
        authority.opened.listen(self._start_afresh)
        feed.changed.listen(self._follow_tray)

    @property
    def shows_gm(self) -> bool:
        """Whether the GM's screen, with every secret, takes the place of `view()`."""
        return self.mode == "gm" and not self.blank and self._authority.file is not None

    @property
    def faces_players(self) -> bool:
        return self.up and self.mode == "players" and not self.blank

    @property
    def shows_code(self) -> bool:
        return self._code is not None and not self._outranks_code(self._view())

    def view(self) -> "PlayersView | None":
        """What the players see. None is a blank screen."""
        if self.blank or self._authority.file is None:
            return None
        view = self._view()
        if self._code and not self._outranks_code(view):
            return replace(view, join=self._code)
        return view

    def put_up_code(self, code: JoinCode | None) -> None:
        """The join code covers what is on show now, and gives way to whatever comes later."""
        self._code = code
        if code:
            self.poster = ""
            self._under_code = _on_stage(self._view())
        self._announce()

    def _outranks_code(self, view: "PlayersView") -> bool:
        pairs = zip(_on_stage(view), self._under_code, strict=True)
        return any(now and now != then for now, then in pairs)

    def _view(self) -> "PlayersView":
        from moondice.rules.views.table import players_view, with_picture

        view = players_view(
            self._authority.game,
            self._short_throw,
            poster=self.poster,
            shown=self._last_result,
            forms=self._forms.on_show(),
        )
        return with_picture(view, self._picture)

    def turn_to(self, prompt: Id, entered: Mapping[str, Setting]) -> None:
        """The GM is filling this prompt in. If it is for the players, they see each entry."""
        self._forms.turn_to(prompt, entered)
        self._announce()

    def put_off(self, prompt: Id) -> None:
        """Keep a prompt off the screen until the GM turns to it again, or it changes."""
        self._forms.put_off(prompt)
        self._announce()

    def put_up(self, poster: str) -> None:
        """`poster` may also be a handout's id. Asking for what is up takes it down."""
        if handout := self._authority.game.campaign.handouts.get(poster):
            if handout.shown:
                self._submit(move(take_down_handout))
            else:
                self.show_handout(handout.id)
            return
        if not self.up:
            self._notices.tell(_NOT_SHOWING)
            return
        self.poster, self._code = "" if poster == self.poster else poster, None
        self._announce()

    def put_up_next_character(self) -> None:
        round_the_table = ["", *(one.id for one in self._authority.game.at_table), ""]
        index = round_the_table.index(self.poster) if self.poster in round_the_table else 0
        self.put_up(round_the_table[index + 1])

    def show_handout(self, id: Id) -> None:
        """The handout takes the place of a poster, the join code or a blank screen."""
        if not self._submit(move(show_handout, id)):
            return
        self.poster, self._code = "", None
        self._announce()
        if not self.up:
            self._notices.tell("It will be on the second screen once that is showing. Press F2.")
        elif self.mode == "gm":
            self._notices.tell("It will be on the second screen once that is the players’ again.")
        elif self.blank:
            self.toggle_blank()

    def toggle_handout(self) -> None:
        if self._last_handout in self._authority.game.campaign.handouts:
            self.put_up(self._last_handout)
        else:
            self._notices.tell("No handout has been shown yet. Choose one on the Handouts page.")

    def toggle_blank(self) -> None:
        self.blank = not self.blank
        self._announce()
        self.blank_changed.announce()

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.mode_changed.announce()

    def offer_gm_screen(self) -> None:
        """Ask before showing secrets. The answer lapses if the screen or the monitors change."""
        self._notices.tell(
            "The GM screen shows every secret. Can the players see that monitor?",
            actions=[("They cannot: switch", partial(self._switch_to_gm, self._arrangement))],
        )

    def note_rearranged(self) -> None:
        """The screen is moving, or the monitors have changed, so players may now see it."""
        self._arrangement += 1
        self.mode = "players"

    def _submit(self, chosen: Move) -> bool:
        return self._notices.attempt(lambda: self._authority.submit(Request(chosen)))

    def _switch_to_gm(self, arrangement: int) -> None:
        if not self.up:
            self._notices.tell(_NOT_SHOWING)
        elif arrangement == self._arrangement:
            self.set_mode("gm")
        else:
            self.offer_gm_screen()

    def _follow_game(self, ids: frozenset[Id]) -> None:
        game = self._authority.game
        self._forms.follow(game.campaign.prompts, ids)
        # A poster would cover the result. Keep it up during a private roll: taking it down would
        # show that one is being made.
        if self.poster and LAST_ROLL in ids and self._shows_a_roll():
            self.poster = ""
        if handout := handout_on_show(game):
            self._last_handout = handout.id
        before, self._last_result = (
            self._last_result,
            result_on_show(Viewer(game), self._last_result),
        )
        if self._last_result not in (None, before):
            self._code = None  # play has begun, so the code does not come back by itself
        self._announce()

    def _shows_a_roll(self) -> bool:
        from moondice.rules.views.table import players_view

        return players_view(self._authority.game, forms={}).roll is not None

    def _start_afresh(self) -> None:
        self._last_handout = ""
        self._picture.cache_clear()
        file = self._authority.file
        self._forms = OpenForms(file.game.campaign.prompts if file else None)
        self.poster, self._last_result, self._code = "", None, None

    def _follow_tray(self) -> None:
        if self._dice_so_far() != self._short_throw:
            self._announce()

    def _dice_so_far(self) -> tuple[Die, ...]:
        return self._tray.dice if self._tray.awaited else ()

    def _announce(self) -> None:
        self._short_throw = self._dice_so_far()
        self.changed.announce()
