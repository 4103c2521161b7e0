"""A table that can follow the checklist and the steps offered under a result."""

from moondice.rules.core.table.checklist import checklist
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.roll_kind import kind_of_roll, next_steps
from tests.equipped import Equipped


class Evening(Equipped):
    def roll(self, kind, dice="", /, *about, **settings):
        """Open a roll, throw the dice if any are given, and give the pool."""
        pool = self.open(kind, *about, **settings)
        if dice:
            self.throw(dice)
        return pool

    def enter(self, *phases):
        for phase in phases:
            self.do(set_phase, phase)

    @property
    def result(self):
        return self.campaign.last.result

    @property
    def forecast(self):
        roll = self.campaign.roll
        return kind_of_roll(self, roll).forecast(self, roll, self.pool)

    @property
    def next_labels(self):
        return [one.label for one in next_steps(self, self.campaign.last, self.result.choice)]

    def next(self, label):
        self.take(next_steps(self, self.campaign.last, self.result.choice), label)

    def step(self, title):
        return next(step for step in checklist(self) if step.title == title)

    def follow(self, title, label):
        self.take(self.step(title).offers, label)

    def harm(self, who):
        return sorted(one.level for one in self.character(who).harm)

    def stress(self, who):
        return self.character(who).stress
