"""What the curse and its parts are called (BEAST-21)."""

from typing import Annotated, NamedTuple

from pydantic import Field

from moondice.rules.frozen import Frozen
from moondice.rules.words import capital

LONGEST_NAME = 40
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]


class Names(Frozen):
    """What one character's dice, clock, transformation and downtime activity are called."""

    dice: Name = "moon dice"
    clock: Name = "The Beast"
    transformation: Name = "Transformation"
    activity: Name = "Run Amok"

    @property
    def it(self) -> str:
        """The clock's name in mid-sentence: “the Beast”."""
        return "t" + self.clock[1:] if self.clock.startswith("The ") else self.clock

    @property
    def short(self) -> str:
        """The clock's name on a receipt: “Beast”."""
        return capital(self.clock.removeprefix("The "))

    def count(self, dice: int) -> str:
        """“2 moon dice”, “1 moon die”."""
        one = dice == 1 and self.dice.lower().endswith("dice")
        return f"{dice} {self.dice[:-2] + self.dice[-1] if one else self.dice}"


class Theme(NamedTuple):
    """A ready-made set of names and phrases for a curse."""

    label: str
    names: Names
    onset: str  # follows the character's name
    refuse: str  # the caption of a choice without moon dice
    accept: str  # the caption of one with them; {} stands for the clock's name


WEREWOLF, HEROIC = "werewolf", "heroic"

THEMES = {
    WEREWOLF: Theme(
        label="Werewolf",
        names=Names(),
        onset="is a werewolf",
        refuse="Stay human",
        accept="Let {} in",
    ),
    "pact": Theme(
        label="Dark pact",
        names=Names(
            dice="pact dice",
            clock="The Patron",
            transformation="Possession",
            activity="Do Its Bidding",
        ),
        onset="seals a dark pact",
        refuse="Stand alone",
        accept="Call on {}",
    ),
    "weapon": Theme(
        label="Cursed weapon",
        names=Names(
            dice="curse dice",
            clock="The Blade",
            transformation="Bloodlust",
            activity="Slake Its Thirst",
        ),
        onset="takes up a cursed weapon",
        refuse="Keep it sheathed",
        accept="Let {} lead",
    ),
    "hyde": Theme(
        label="Hidden Hyde",
        names=Names(
            dice="serum dice",
            clock="The Other",
            transformation="The Change",
            activity="A Night Out",
        ),
        onset="has another self",
        refuse="Stay yourself",
        accept="Let {} out",
    ),
    HEROIC: Theme(
        label="Heroic limit break",
        names=Names(
            dice="limit dice",
            clock="The Fire",
            transformation="Limit Break",
            activity="Let Off Steam",
        ),
        onset="finds a hidden power",
        refuse="Hold back",
        accept="Draw on {}",
    ),
}
