"""The Settings section for variants. It has no code for any particular variant."""

from moondice.rules.core.table.switches import (
    VariantSwitch,
    preview_switch,
    switch_variant,
    switches,
)
from moondice.rules.engine.rulebook import VariantInfo
from moondice.rules.errors import RuleError
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.layout import Card, Piece, column
from moondice.ui.widgets.switch import SwitchRow
from moondice.ui.widgets.text import Label, heading, paragraph


class Variants(View):
    """A switch for each variant. Its own settings go under it, at the place `variant ID`."""

    # Each switch previews what flipping it would do, which any change to a sheet may alter.
    watches = ("*",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.edition, self._about_edition = (
            Label("", "strong"),
            Label("", "small", "quiet", wrap=True),
        )
        self.rows: dict[str, SwitchRow] = {}
        edition = column(self.edition, self._about_edition, gap=2)
        groups: dict[str, list[Piece]] = {"Edition": [edition]}
        for variant in self.game.rulebook.variants.values():
            if not variant.edition:
                groups.setdefault(variant.group, []).append(self._row(variant))
        cards = [
            Card(column(heading(group), *pieces, gap=12, pad=theme.PAD))
            for group, pieces in groups.items()
        ]
        note = "Switch at any time. What a variant keeps stays while it is off, and Undo works."
        self.setLayout(column(paragraph(note), *cards))

    def refresh(self) -> None:
        every = switches(self.game)
        edition = next((one.variant for one in every if one.on and one.variant.edition), None)
        self.edition.set_text(edition.name if edition else "The published game")
        about = f"{edition.summary} " if edition else ""
        self._about_edition.set_text(f"{about}An edition is chosen when a campaign is made.")
        for one in every:
            if row := self.rows.get(one.variant.id):
                row.set_state(one.on, bool(one.refusal), self._note(one))

    def _row(self, variant: VariantInfo) -> SwitchRow:
        def flip() -> None:
            self.desk.do(switch_variant, variant.id, variant.id not in self.game.table.variants)

        row = self.rows[variant.id] = SwitchRow(variant.name, variant.summary, flip)
        for widget in self.desk.parts.widgets_for(f"variant {variant.id}"):
            row.body.addWidget(widget)
        return row

    def _note(self, switch: VariantSwitch) -> str:
        if switch.refusal:
            return switch.refusal
        try:
            lines = preview_switch(self.game, switch.variant.id, not switch.on)
        except RuleError as error:
            return str(error)
        notes = [switch.terms] if switch.terms else []
        if lines:
            notes.append(f"If you switch it {'off' if switch.on else 'on'}:")
        return "\n".join([*notes, *(f"· {one}" for one in lines)])
