"""The head of the crew's sheet: who they are, and how they stand."""

from functools import partial

from moondice.rules.content import content
from moondice.rules.core.character import coin
from moondice.rules.core.character.advancement import CREW_XP_BOXES, extra_xp_triggers, mark_crew_xp
from moondice.rules.core.crew import rep
from moondice.rules.core.crew.factions import at_war, hold_kinds
from moondice.rules.core.crew.founding import crew_lines, set_crew_type, write_line
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.engine.additions import crew_offers
from moondice.rules.model.crew import CREW, HEAT_BOXES, MOST_TIER, MOST_WANTED
from moondice.rules.words import NUMERALS, capital
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.sections import LINE, Blank, Columns, captioned, writing
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import MenuChip, MenuItem, Stepper
from moondice.ui.widgets.gauges import Dots, Track
from moondice.ui.widgets.layout import STRETCH, Card, Keyed, boxed, column, row
from moondice.ui.widgets.text import Editable, Label, Policy, heading

_BLANKS = {
    "reputation": "Reputation",
    "lair": "Lair",
    "hunting_grounds": "Grounds",
    "preferred_operation": "Preferred",
    "xp_trigger": "Earns xp",
}
_CAPTION = 50


class Standing(View):
    """The crew's name and particulars, beside its Tier, rep, heat, coin and xp."""

    watches = ("faction", "prompt", "character")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, CREW)
        write = partial(writing, desk, CREW)
        self.name = Editable(write("name"), "Name", "title")
        self.type = MenuChip("", self._types, look="plain")
        # When room is short, the crew's name shrinks and this menu does not.
        self.type.setSizePolicy(Policy.Fixed, Policy.Fixed)
        self.blanks = {key: Blank(caption, write(key)) for key, caption in _BLANKS.items()}
        self.lines: Keyed[str, Blank] = Keyed(
            column(gap=3), lambda caption: Blank(caption, desk.doing(write_line, caption))
        )
        self.tier = Stepper("Tier", write("tier"), named=False)
        self.hold = MenuChip("", self._holds, look="plain")
        self.hold.tone = "text"
        self.rep = Track("Rep", desk.doing(rep.set_rep), height=16)
        self.open_rep = Stepper("Rep", desk.doing(rep.set_rep), named=False)
        self.rep_count = Label("", "small", "quiet")
        self.heat = Track(
            "Heat", lambda heat: desk.do(add_heat, heat - self.game.crew.heat), height=16
        )
        self.wanted = Dots("Wanted", write("wanted"), pitch=15, tone="ember")
        self.coin = Dots("Coin", desk.doing(coin.set_coin, CREW), pitch=15, tone="ember")
        self.coin_count = Label("", "small", "quiet")
        self.xp = Track(
            "Crew xp", lambda xp: desk.do(mark_crew_xp, xp - self.game.crew.xp), height=16
        )
        self.xp_count = Label("", "small", "quiet")
        self.notice = Label("", "small", "warning", wrap=True)
        self.offers = self.offer_row()
        line = partial(captioned, width=_CAPTION)
        numbers = [
            line("Tier", self.tier, 8, self.hold, STRETCH),
            line("Rep", self.rep, self.open_rep, 4, self.rep_count, STRETCH),
            line("Heat", self.heat, 8, heading("Wanted"), self.wanted, STRETCH),
            line("Coin", self.coin, 4, self.coin_count, STRETCH),
            line("Xp", self.xp, 4, self.xp_count, STRETCH),
        ]
        for number in numbers:
            number.setFixedHeight(LINE)
        body = column(
            row(self.name, self.type, STRETCH),
            Columns(
                [boxed(column(*self.blanks.values(), self.lines.layout, gap=3))],
                [boxed(column(*numbers, gap=3))],
            ),
            2,
            self.notice,
            self.offers,
            gap=6,
            pad=theme.PAD,
        )
        self.setLayout(column(Card(body)))

    def refresh(self) -> None:
        game, crew, packs = self.game, self.game.crew, content(self.game)
        self.name.set_text(crew.name)
        self.type.set_text(crew.type or "No type")
        for key, blank in self.blanks.items():
            blank.show_text(getattr(crew, key), packs.words(key + "s"))
        lines = crew_lines(game)
        for caption, blank in self.lines.show(lines).items():
            blank.show_text(lines[caption])
        self.tier.set_value(crew.tier, 0, MOST_TIER, NUMERALS[crew.tier])
        self.hold.drops = bool(hold_kinds(game))
        self.hold.set_text(f"Hold: {rep.describe_crew_hold(game)}")
        needed, turf = rep.rep_needed(game), rep.turf(game)
        self.rep.set_value(crew.rep, needed or 0)
        self.open_rep.set_value(crew.rep)
        self.open_rep.setVisible(needed is None)
        self.rep_count.show_text(f"{crew.rep}/{needed} · {turf} turf" if needed else "")
        self.heat.set_value(crew.heat, HEAT_BOXES)
        self.wanted.set_value(crew.wanted, MOST_WANTED)
        limit = coin.coin_limit(game, CREW)
        self.coin.set_value(crew.coin, min(16, limit))
        self.coin_count.set_text(f"{crew.coin}/{limit}")
        self.xp.set_value(crew.xp, CREW_XP_BOXES)
        self.xp_count.set_text(f"{crew.xp}/{CREW_XP_BOXES}")
        self.notice.show_text(" ".join(self._notices()))
        self.offers.show_offers(crew_offers(game))

    def _notices(self) -> list[str]:
        game, product = self.game, rep.product_quality(self.game)
        counts = f"Tier {NUMERALS[rep.crew_tier(game)]}, with {rep.crew_hold(game)} hold"
        notices = []
        if at_war(game):
            notices.append(f"At war: the crew counts as {counts}.")
        if game.crew.lair_lost:
            notices.append("The lair is lost, so no claim gives anything.")
        if product is not None:
            notices.append(f"The product has quality {product}.")
        return notices + [f"Also earns xp: {one}." for one in extra_xp_triggers(game, None)]

    def _types(self) -> list[MenuItem]:
        become = self.desk.doing(set_crew_type)
        return [
            (name or "Blank", partial(become, name)) for name in (*content(self.game).crews, "")
        ]

    def _holds(self) -> list[MenuItem]:
        write = writing(self.desk, CREW, "hold")
        return [(capital(hold), partial(write, hold)) for hold in hold_kinds(self.game)]
