"""The Settings section that lists content packs."""

from functools import partial

from moondice.rules.content import content
from moondice.rules.content_checks import NAMED_PARTS
from moondice.rules.core.table.edits import delete
from moondice.rules.model.pack import Pack
from moondice.rules.words import count, dotted
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.layout import STRETCH, Card, Keyed, column, row
from moondice.ui.widgets.text import Label, paragraph


def _contents(pack: Pack) -> str:
    counts = []
    for part in NAMED_PARTS:
        many = part.replace("_", " ")
        if size := len(getattr(pack, part)):
            counts.append(count(size, many.replace("ies", "y").removesuffix("s"), many))
    return dotted(*counts)


class _PackCard(Card):
    def __init__(self, desk: Desk, id: str) -> None:
        self.name, self.words = Label("", "name"), Label("", "small", "quiet", wrap=True)
        top = row(self.name, STRETCH)
        if id in desk.game.campaign.packs:
            tip = "Sheets keep whatever they have taken from it"
            top.addWidget(Chip("Remove", partial(desk.do, delete, id), look="plain", tip=tip))
        super().__init__(column(top, self.words, gap=2, pad=theme.PAD - 3))


class Packs(View):
    """A card for each content pack. Those that the GM added can be removed."""

    watches = ("pack",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.cards: Keyed[tuple[str, str], _PackCard] = Keyed(
            column(gap=6), lambda key: _PackCard(desk, key[0])
        )
        words = (
            "To add your own playbooks, crews, abilities, items or tables, drop a .toml pack "
            "on this window, or choose File › Import. The manual has an example."
        )
        self.setLayout(column(paragraph(words), self.cards.layout))

    def refresh(self) -> None:
        added = self.game.campaign.packs.values()
        packs = {(one.id, one.name): one for one in (*added, *content(self.game).packs)}
        for key, card in self.cards.show(packs).items():
            card.name.set_text(packs[key].name)
            card.words.show_text(
                "\n".join(filter(None, [_contents(packs[key]), packs[key].credit]))
            )
