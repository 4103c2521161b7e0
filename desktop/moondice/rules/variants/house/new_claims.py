"""A claim that a house rule puts within the crew's reach."""

from dataclasses import dataclass

from moondice.rules.content import content
from moondice.rules.core.crew.claims import add_claim, strike_claim
from moondice.rules.engine.game import Draft


@dataclass(frozen=True)
class NewClaim:
    name: str
    crew_type: str = ""  # empty for any crew

    def add(self, draft: Draft) -> None:
        """Off the map, which has no square to spare, and still to be seized."""
        if any(claim.name == self.name for claim in draft.crew.claims):
            return
        if self.crew_type in ("", draft.crew.type):
            add_claim(draft, content(draft).claim(self.name))

    def withdraw(self, draft: Draft) -> None:
        """Only while nothing has happened to it."""
        for place, claim in reversed(list(enumerate(draft.crew.claims))):
            if claim == content(draft).claim(self.name):
                strike_claim(draft, place)
            elif claim.name == self.name:
                draft.say(f"{self.name} stays on the sheet, and gives nothing meanwhile")
