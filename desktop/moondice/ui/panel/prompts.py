"""The decisions that are waiting."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from moondice.rules.engine.controls import Offer, with_setting
from moondice.rules.engine.game import play
from moondice.rules.engine.prompts import PromptCard, answer, dismiss, show_prompt, waiting
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.sheets.pending import Prompt, Setting
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.form import Form
from moondice.ui.widgets.layout import Card, Keyed, boxed, column, row
from moondice.ui.widgets.offers import OfferRow
from moondice.ui.widgets.text import Label, is_enter, is_for_typing, paragraph

_UNFOLDED = 2


class PromptView(Card):
    """What is entered stays in the view until an option is taken."""

    def __init__(self, desk: Desk, id: Id) -> None:
        super().__init__()
        self._desk, self._id = desk, id
        self._stored: Prompt | None = None
        self._answers: dict[str, Setting] = {}
        self.unfolded: bool | None = None  # None until the user says
        self._by_default = True
        self.title = Label("", "name", wrap=True)
        self._fold = Chip("", self._toggle, look="plain", role="small")
        self.dismiss = Chip("×", partial(desk.do, dismiss, id), look="plain", role="lead")
        self.dismiss.setAccessibleName("Dismiss")
        self.text = paragraph()
        own = desk.parts.widgets_for(f"prompt {desk.game.find(id, Prompt).kind}", self._set)
        self.form = own[0] if own and isinstance(own[0], Form) else Form(self._set, eager=True)
        self.form.entered.connect(self._take_first)
        self.options = OfferRow(self.take)
        self.options.describe = self._describe
        self.promise = Label("", "small", "quiet", wrap=True)
        self._body = boxed(column(self.text, self.form, self.options, self.promise, gap=7))
        top = row(gap=2)
        top.addWidget(self.title, 1)
        top.addWidget(self._fold)
        top.addWidget(self.dismiss)
        self.setLayout(column(top, self._body, gap=4, pad=10))

    def refresh(self, unfolded: bool | None = None) -> None:
        self._by_default = self._by_default if unfolded is None else unfolded
        stored = self._desk.game.find(self._id, Prompt)
        if stored != self._stored:
            self._stored, self._answers = stored, {}
        card = self.card()
        self.set_edge("moon" if card.kind.moon else "ember")
        self.title.set_text(card.title)
        self.dismiss.setVisible(card.kind.dismissible)
        shown = self._by_default if self.unfolded is None else self.unfolded
        self._fold.set_text("Later" if shown else "Open")
        self._body.setVisible(shown)
        if shown:
            self.text.show_text(card.text)
            self.form.show_controls(card.controls, card.prompt.settings)
            alone = len(card.options) == 1 or any(one.leads for one in card.options[:1])
            self.options.show_offers(card.options, first_leads=alone)
            self.promise.show_text(self._describe(0, card.options[0]) if alone else "")

    def card(self) -> PromptCard:
        return show_prompt(self._desk.game, self._id, self._answers)

    def take_keys(self) -> None:
        """So that typing, Tab and Enter act on this question."""
        typing = is_for_typing(QApplication.focusWidget())
        if not self.form.focus_words() and not typing:
            self._body.setFocus()

    def fill_in(self, key: str, value: Setting) -> None:
        """Set a control from elsewhere, and show that it was."""
        self.unfolded = True
        self._set(key, value)
        self.take_keys()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self._body.isVisible() and not self._desk.dice.tray.held:
            self._take_first()
        else:
            super().keyPressEvent(event)

    def _toggle(self) -> None:
        self.unfolded = self._body.isHidden()
        self.refresh()

    def _set(self, key: str, value: Setting) -> None:
        card = self.card()
        entered = card.prompt.but(settings=self._answers)
        self._answers = with_setting(entered, card.controls, key, value).settings
        self.refresh()

    def take(self, place: int, offer: Offer) -> None:
        self._desk.do(answer, self._id, place, self._answers, offer.label)

    def _take_first(self) -> None:
        """Enter answers only where it can mean one thing."""
        offers = self.options.offers
        if len(offers) == 1 or (offers and (offers[0].keeps or offers[0].leads)):
            self.take(0, offers[0])

    def _describe(self, place: int, offer: Offer) -> str:
        try:
            receipt = play(self._desk.game, answer, self._id, place, self._answers).receipt
        except RuleError as error:
            return str(error)
        lines = [offer.hint, receipt.title, *(line.text for line in receipt.lines)]
        return "\n".join(filter(None, lines))


class PromptsView(View):
    """The newest come first; those that one move left stay in their own order."""

    watches = ("*",)
    asked = Signal(object)  # the view of a prompt that has just appeared

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.views: Keyed[tuple[Id, str], PromptView] = Keyed(
            column(), lambda key: PromptView(desk, key[0])
        )
        self.setLayout(self.views.layout)
        self._announcing = QTimer(self, singleShot=True, interval=0)
        self._announcing.timeout.connect(self._announce)

    def refresh(self) -> None:
        keys = [(prompt.id, prompt.kind) for prompt in waiting(self.game)]
        new = [key for key in keys if key not in self.views.widgets]
        old = [key for key in self.views.widgets if key in keys]
        for place, view in enumerate(self.views.show(new + old).values()):
            view.refresh(place < _UNFOLDED)
        if new:
            # Once it has been laid out.
            self._announcing.start()

    def _announce(self) -> None:
        if self.views.widgets:
            self.asked.emit(next(iter(self.views.widgets.values())))
