"""A table with werewolves at it."""

from moondice.rules.core.downtime.activities import activities
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.variants.beast.curse import make_werewolf, set_beast
from moondice.rules.variants.beast.options import set_option
from moondice.rules.variants.beast.state import beast_of
from tests.playing import Playing

WREN = {"prowl": 2, "hunt": 1, "attune": 1}  # every attribute is 1


class Moonlit(Playing):
    def wolf(self, *options, name="Wren", filled=0, pool=1, secret=False, theme="werewolf", **more):
        who = self.add(name, **{"actions": WREN, **more})
        self.do(make_werewolf, who, theme, secret)
        for option in options:
            self.do(set_option, who, option, True)
        self.do(set_beast, who, filled, pool)
        return who

    def beast(self, who):
        """Wedges filled, the clock's size and the moon pool; None without the curse."""
        beast = beast_of(self, who)
        return beast and (beast.filled, beast.size, beast.pool)

    def prowl(self, who, dice, moon_used=None, **settings):
        self.open("action", who=who, **{"trait": "prowl", **settings})
        self.throw(dice)
        if moon_used is not None:
            self.choose(moon_used)

    def transform(self, who, phase="score"):
        self.do(set_phase, phase)
        self.do(set_beast, who, filled=99)
        self.answer("transformation", "Let it happen")

    def run_amok(self, who, dice):
        self.do(set_phase, "downtime")
        self.take(activities(self, self.character(who)), "Run Amok")
        self.throw(dice)

    @property
    def said(self):
        return [line.text for line in self.receipt.lines]
