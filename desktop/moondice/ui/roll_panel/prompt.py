"""One prompt, with its form and its options."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent

from moondice.rules.engine.controls import Offer, Words, with_setting
from moondice.rules.engine.moves import Move, move
from moondice.rules.engine.prompts import PromptCard, answer, dismiss, show_prompt
from moondice.rules.engine.warnings import option_warnings
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Prompt, Setting
from moondice.rules.views.prompt import preview_option
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.focus import first_to_fill, type_into
from moondice.ui.widgets.form import Form
from moondice.ui.widgets.layout import Card, boxed, column, row
from moondice.ui.widgets.offers import OfferRow
from moondice.ui.widgets.text import Field, Label, is_enter, is_for_typing, paragraph


class PromptView(Card):
    """One waiting prompt. What is entered in it stays here until an option is taken."""

    wants_keys = Signal()  # the user has opened the prompt, or made it ask for words

    def __init__(self, desk: Desk, id: Id, words: Mapping[str, Setting]) -> None:
        super().__init__()
        self._desk, self._id = desk, id
        self._stored = desk.game.find(id, Prompt)
        self.answers = dict(words)
        self.word_keys: list[str] = []  # the keys of the controls that ask for words
        self._answering = False
        self.unfolded: bool | None = None  # None until the user opens or folds the prompt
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
        self.warning = Label("", "strong", "warning", wrap=True)
        pieces = (self.text, self.form, self.warning, self.options, self.promise)
        self._body = boxed(column(*pieces, gap=7))
        top = row(gap=2)
        top.addWidget(self.title, 1)
        top.addWidget(self._fold)
        top.addWidget(self.dismiss)
        self.setLayout(column(top, self._body, gap=4, pad=10))

    def refresh(self, unfolded: bool | None = None) -> None:
        self._by_default = self._by_default if unfolded is None else unfolded
        stored = self._desk.game.find(self._id, Prompt)
        if stored != self._stored:
            kept = self._untouched_by(stored) if self._desk.from_phone else self.half_typed()
            self._stored, self.answers = stored, kept
        card = self.card()
        self.set_edge("moon" if card.kind.silver else "ember")
        self.word_keys = [one.key for one in card.controls if isinstance(one, Words)]
        self.title.set_text(card.title)
        self.dismiss.setVisible(card.kind.dismissible)
        usually = self._by_default or bool(self.half_typed())
        shown = usually if self.unfolded is None else self.unfolded
        self._fold.set_text("Later" if shown else "Open")
        self._body.setVisible(shown)
        if shown:
            self.text.show_text(card.text)
            self.form.show_controls(card.controls, card.prompt.settings)
            warnings = option_warnings(self._desk.game, self._id, self.answers)
            self.warning.show_text("\n".join(line.text for line in warnings))
            alone = len(card.options) == 1 or any(one.leads for one in card.options[:1])
            self.options.show_offers(card.options, first_leads=alone)
            self.promise.show_text(self._describe(0, card.options[0]) if alone else "")

    def card(self) -> PromptCard:
        return show_prompt(self._desk.game, self._id, self.answers)

    def half_typed(self) -> dict[str, Setting]:
        """The words typed so far, to keep across moves. Empty while this prompt is answered."""
        keys = () if self._answering else self.word_keys
        return {key: self.answers[key] for key in keys if self.answers.get(key)}

    def _untouched_by(self, stored: Prompt) -> dict[str, Setting]:
        """The GM's answers, except those that a player has since set. Words being typed stay."""
        was, now = self._stored.settings, stored.settings
        kept = {key: one for key, one in self.answers.items() if was.get(key) == now.get(key)}
        focus = self.window().focusWidget()
        if focus and is_for_typing(focus) and self.isAncestorOf(focus):
            kept |= self.half_typed()
        return kept

    def fields(self) -> list[Field]:
        return [] if self._body.isHidden() else self.form.fields()

    def take_keys(self) -> None:
        """Take the focus, so that typing, Tab and Enter act on this prompt."""
        field = first_to_fill(self.fields())
        (field or self._body).setFocus()
        if field and not self.half_typed():
            field.selectAll()  # the field's text is only a suggestion, so typing replaces it

    def fill_in(self, key: str, value: Setting) -> None:
        """Set a control from outside the prompt, as Ctrl+K does, and unfold the prompt."""
        self.unfolded = True
        self._set(key, value)
        self.wants_keys.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self._body.isVisible() and not self._desk.dice.tray.held:
            self._take_first()
        elif not type_into(self.fields(), event):
            super().keyPressEvent(event)

    def _toggle(self) -> None:
        self.unfolded = self._body.isHidden()
        self.refresh()
        if self.unfolded:
            self._desk.screen.turn_to(self._id, self.answers)
        else:
            self._desk.screen.put_off(self._id)
        if self.fields():
            self.wants_keys.emit()
        elif not self.unfolded:
            self.window().setFocus()

    def _set(self, key: str, value: Setting) -> None:
        card, asked = self.card(), set(self.word_keys)
        entered = card.prompt.but(settings=self.answers)
        answers = with_setting(entered, card.controls, key, value).settings
        if self._desk.attempt(lambda: show_prompt(self._desk.game, self._id, answers)):
            self.answers = answers
        self.refresh()
        self._desk.screen.turn_to(self._id, self.answers)
        if set(self.word_keys) - asked:
            self.wants_keys.emit()

    def take(self, index: int, offer: Offer) -> None:
        self._desk.attempt(
            lambda: self.answer_with(move(answer, self._id, index, self.answers, offer.label))
        )

    def answer_with(self, chosen: Move, seen: int | None = None) -> None:
        for field in self.fields():
            field.setModified(False)  # so that a prompt which follows may take the keyboard
        self._answering = True
        try:
            self._desk.submit(chosen, seen)
        finally:
            self._answering = False

    def _take_first(self) -> None:
        """On Enter, take the first option if it is the only one, `leads`, or `keeps` the prompt."""
        offers = self.options.offers
        if len(offers) == 1 or (offers and (offers[0].keeps or offers[0].leads)):
            self.take(0, offers[0])

    def _describe(self, index: int, offer: Offer) -> str:
        return preview_option(self._desk.game, self._id, index, offer, self.answers)
