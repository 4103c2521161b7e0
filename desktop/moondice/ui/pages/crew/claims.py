"""The crew's claims."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.rules.core.crew import claims
from moondice.rules.model.crew import CREW
from moondice.ui.desk import Desk
from moondice.ui.pages.crew.claims_map import ClaimsMap
from moondice.ui.pages.shared.sections import Section, hint
from moondice.ui.widgets.buttons import MenuChip, MenuItem, pop_menu
from moondice.ui.widgets.layout import Flow, Keyed
from moondice.ui.widgets.text import set_tip

_CLAIM_CAPTION = "A claim from any crew’s map, or your own: its name, a colon, and what it gives"


class Claims(Section):
    """The claims map, and under it the claims that are on no square."""

    watches = ("faction",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, CREW)
        self.map = ClaimsMap(self._touch)
        self.others: Keyed[int, MenuChip] = Keyed(Flow(gap=5), self._make)
        self.add = MenuChip("Add", self._additions, look="plain", role="small")
        self._none = hint("The map comes with the crew’s type. Pick one beside its name.")
        self.lay_out("Claims", self._none, self.map, 3, self.others.layout, tools=[self.add])

    def refresh(self) -> None:
        self.map.show_chart(claims.claims_chart(self.game))
        held = self.game.crew.claims
        self._none.setVisible(not any(claim.square for claim in held))
        for index, chip in self.others.show(
            at for at, one in enumerate(held) if not one.square
        ).items():
            chip.set_text(held[index].name + (" (prison)" if held[index].prison else ""))
            chip.set_on(held[index].held)
            set_tip(chip, held[index].summary)

    def _make(self, index: int) -> MenuChip:
        chip: MenuChip = MenuChip("", lambda: self._menu(index, chip))
        return chip

    def _touch(self, square: int) -> None:
        index = [claim.square for claim in self.game.crew.claims].index(square)
        button = self.map.buttons[square]
        pop_menu(button, self._menu(index, button))

    def _menu(self, index: int, under: QWidget) -> list[MenuItem]:
        claim = self.game.crew.claims[index]
        items = self.desk.menu_of(claims.claim_offers(self.game, index))
        give = self.desk.doing(claims.lose_claim if claim.held else claims.set_owner, index)
        factions = sorted(self.game.campaign.factions.values(), key=lambda one: one.name.casefold())
        owners: list[MenuItem] = [(one.name, partial(give, one.id)) for one in factions]
        if owners:
            if claim.owner is not None:
                owners.append(("Nobody", partial(give, "")))
            items.append(
                ("Lose it to…" if claim.held else "Its owner…", partial(pop_menu, under, owners))
            )
        if claim.square and not claim.lair:
            rewrite = partial(self._rewrite, index)
            items.append(
                ("Write in another…", partial(self.desk.ask_words, _CLAIM_CAPTION, rewrite))
            )
        return items

    def _rewrite(self, index: int, words: str) -> bool:
        return self.desk.do(claims.write_claim, words, index)

    def _additions(self) -> list[MenuItem]:
        write = self.desk.doing(claims.write_claim)
        return [
            ("A claim off the map…", partial(self.desk.ask_words, _CLAIM_CAPTION, write)),
            ("A claim in prison…", partial(self.desk.do, claims.ask_for_prison_claim)),
        ]
