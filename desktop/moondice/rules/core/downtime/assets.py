"""Acquiring an asset (CORE-DT-3)."""

import itertools

from moondice.rules.choices import Choice
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.downtime.activities import (
    activities,
)
from moondice.rules.core.downtime.delegation import DelegableActivity, DelegableSettings
from moondice.rules.engine.controls import Control, Count, Offer, Toggle, Words
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.frozen import Whole
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Roll
from moondice.rules.model.table import Asset

RULES = Rules()


class AssetSettings(DelegableSettings):
    """What is being acquired."""

    asset: str = ""
    repeat: bool = False  # the crew has had it before
    restricted: bool = False
    least: Whole = 0  # the lowest quality that will do


@RULES.roll
class AcquireAsset(DelegableActivity):
    """Rolls the crew's Tier for the quality of an asset."""

    id = "acquire asset"
    name = "Acquire an asset"
    label = "Acquire"
    settings = AssetSettings
    players_say = (*DelegableActivity.players_say, "asset")

    def title(self, game: Game, roll: Roll) -> str:
        asset = AssetSettings.of(roll).asset.strip() or "an asset"
        return f"{game.name_of(roll.who)} acquires {asset}"

    def detail(self, game: Game, roll: Roll) -> str:
        settings = AssetSettings.of(roll)
        return f"it needs quality {settings.least}" if settings.least else ""

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        hint = "+2 heat, for alchemicals, poisons, bombs and dangerous gadgets"
        return [
            Words("asset", "What is it?"),
            Toggle("repeat", "Had before", row="Dice", hint="+1d. A known name counts by itself"),
            Toggle("restricted", "Restricted", row="Dice", hint=hint),
            Count("least", "At least", 0, 9, row="Quality", hint="Under this, nothing is acquired"),
        ]

    def own_terms(self, game: Game, roll: Roll) -> list[Term]:
        settings = AssetSettings.of(roll)
        name = settings.asset.strip().casefold()
        again = settings.repeat or any(one.name.casefold() == name for one in game.table.assets)
        tier = Term("Tier", crew_tier(game))
        return [tier, Term("had before", 1)] if again else [tier]

    def most_coin(self, game: Game, roll: Roll) -> int:
        return 15

    def _levels_past_critical(self, game: Game, roll: Roll, choice: Choice) -> int:
        """The levels of quality that are bought beyond a critical, at 2 coin each."""
        return (AssetSettings.of(roll).coin - super().coin_used(game, roll, choice)) // 2

    def coin_used(self, game: Game, roll: Roll, choice: Choice) -> int:
        if self.quality(game, roll, choice) < max(1, AssetSettings.of(roll).least):
            return 0
        return super().coin_used(game, roll, choice) + 2 * self._levels_past_critical(
            game, roll, choice
        )

    def quality(self, game: Game, roll: Roll, choice: Choice) -> int:
        above = self.lifted(game, roll, choice).pick(-1, 0, 1, 2)
        return max(0, crew_tier(game) + above + self._levels_past_critical(game, roll, choice))

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"Quality {self.quality(game, roll, choice)}"

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        settings = AssetSettings.of(roll)
        least = settings.least
        if self.quality(game, roll, choice) >= least:
            return ""
        coin = settings.coin
        enough = next(
            more
            for more in itertools.count(1)
            if self.quality(game, roll.set(coin=coin + more), choice) >= least
        )
        return f"Not good enough. {enough} more coin would do it."

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        settings = AssetSettings.of(roll)
        name, quality = settings.asset.strip(), self.quality(draft, roll, choice)
        if quality < settings.least:
            draft.say(f"Nothing is acquired: it takes quality {settings.least}")
            return
        draft.say(f"The crew has the use of {name or 'an asset'}, of quality {quality}")
        if name:
            others = (one for one in draft.table.assets if one.name.casefold() != name.casefold())
            draft.put(draft.table.but(assets=(*others, Asset(name=name, quality=quality))))
        if settings.restricted:
            add_heat(draft, 2)


@move_kind
def forget_asset(draft: Draft, name: str) -> None:
    draft.put(draft.table.but(assets=tuple(one for one in draft.table.assets if one.name != name)))
    draft.say(f"Struck out {name}")


@RULES.amend(activities)
def _offer(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return [
        *offers,
        Offer(
            AcquireAsset.label,
            move(open_roll, AcquireAsset.id, who=character.id),
            hint="Roll Tier, for the use of something",
        ),
    ]
