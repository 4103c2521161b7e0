"""A table to play moves on, for tests of the rules."""

from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.dice import Source, Throw, parse_dice
from moondice.rules.engine.game import Game, play
from moondice.rules.engine.prompts import answer, show_prompt, waiting
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.rolling import best_choices, choose, open_roll, throw_dice
from moondice.rules.engine.waiting import take_in_hand
from moondice.rules.model.campaign import Campaign
from moondice.rules.model.character import Character
from moondice.rules.model.table import Table


class Playing(Game):
    def __init__(self, *variants):
        super().__init__(Campaign(table=Table(variants=variants)), RULEBOOK)
        self.receipt = None

    def do(self, rule, /, *args, **kwargs):
        result = play(self, rule, *args, **kwargs)
        self.campaign, self.receipt = result.campaign, result.receipt

    def put(self, entity):
        self.campaign = self.campaign.replacing({entity.id: entity})
        return entity.id

    def add(self, name="Wren", **fields):
        """A new character's id."""
        id = f"character-{len(self.campaign.characters) + 1}"
        return self.put(Character(id=id, name=name, **fields))

    def open(self, kind, /, *about, **settings):
        """Open a roll, and give its pool."""
        self.do(open_roll, kind, *about, **settings)
        return self.pool

    @property
    def pool(self):
        return roll_pool(self, self.campaign.roll)

    @property
    def choices(self):
        return best_choices(self, self.campaign.roll)

    def throw(self, dice):
        dice = parse_dice(dice)
        assert self.pool.fits(dice), f"the pool is {self.pool}"
        self.do(throw_dice, Throw(dice=dice, source=Source.TYPED))

    def turn_to(self, kind):
        """Take the oldest waiting roll of this kind in hand."""
        self.do(take_in_hand, next(r.serial for r in self.campaign.waiting_rolls if r.kind == kind))

    def choose(self, moon_used):
        self.do(choose, next(one for one in self.choices if one.moon_used == moon_used))

    def prompts(self, kind):
        return [prompt for prompt in waiting(self) if prompt.kind == kind]

    def answer(self, kind, label, /, **answers):
        """Take the option whose label starts so, on the oldest prompt of this kind."""
        card = show_prompt(self, self.prompts(kind)[0].id, answers)
        labels = [option.label for option in card.options]
        matching = [place for place, one in enumerate(labels) if one.startswith(label)]
        assert matching, f"no “{label}” among {labels}"
        self.do(answer, card.prompt.id, matching[0], answers)

    def take(self, offers, label):
        self.do(next(offer for offer in offers if offer.label.startswith(label)).move)
