"""A claim that a house rule puts within the crew's reach."""

from dataclasses import dataclass

from moondice.rules.content import content
from moondice.rules.core.crew.claims import add_claim, strike_claim
from moondice.rules.engine.game import Draft


@dataclass(frozen=True)
class NewClaim:
    """A claim from a variant's pack, which joins the crew's sheet while the variant is on."""

    name: str
    crew_type: str = ""  # empty for any crew

    def add(self, draft: Draft) -> None:
        """Add the claim, not yet held. It goes beside the claims map, which has no free square."""
        if any(claim.name == self.name for claim in draft.crew.claims):
            return
        if self.crew_type in ("", draft.crew.type):
            add_claim(draft, content(draft).claim(self.name))

    def withdraw(self, draft: Draft) -> None:
        """Take it off the sheet, unless it has been seized or edited."""
        for index, claim in reversed(list(enumerate(draft.crew.claims))):
            if claim == content(draft).claim(self.name):
                strike_claim(draft, index)
            elif claim.name == self.name:
                draft.say(f"{self.name} stays on the sheet, and gives nothing meanwhile")
