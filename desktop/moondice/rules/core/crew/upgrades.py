"""The crew's upgrades (CORE-CREW-5)."""

from moondice.rules.content import content, copy_as
from moondice.rules.core.character.abilities import read_perk
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.errors import RuleError
from moondice.rules.frozen import clamp
from moondice.rules.model.crew import Upgrade


def sheet_upgrades(game: Game) -> list[Upgrade]:
    """Every upgrade on the crew's sheet, marked or not."""
    offered = content(game).crew_type_upgrades(game.crew.type)
    return list({one.name: one for one in (*offered, *game.crew.upgrades)}.values())


def find_upgrade(game: Game, name: str) -> Upgrade:
    for upgrade in sheet_upgrades(game):
        if upgrade.name == name:
            return upgrade
    raise RuleError(f"The crew’s sheet has no upgrade “{name}”.")


@move_kind
def set_upgrade(draft: Draft, upgrade: Upgrade, marked: int) -> None:
    """The crew keeps a copy of each upgrade that it has marked."""
    crew, size = draft.crew, upgrade.boxes * upgrade.times
    kept = {one.name: one for one in crew.upgrades}
    before = kept[upgrade.name].marked if upgrade.name in kept else 0
    kept[upgrade.name] = upgrade = upgrade.but(marked=clamp(marked, 0, size))
    if upgrade.marked != before:
        draft.put(crew.but(upgrades=tuple(one for one in kept.values() if one.marked)))
        boxes = f"{before} → {upgrade.marked} of {size}" if size > 1 else ""
        draft.say(f"{upgrade.name}: {boxes or ('gained' if upgrade.marked else 'lost')}")


def mark_upgrade(draft: Draft, name: str) -> None:
    upgrade = find_upgrade(draft, name)
    set_upgrade(draft, upgrade, upgrade.marked + 1)


@move_kind
def add_upgrade(draft: Draft, words: str) -> None:
    """Mark a box of the named upgrade, creating it from `words` if no pack has it."""
    perk = read_perk(words)
    if any(one.name == perk.name for one in draft.crew.upgrades):
        mark_upgrade(draft, perk.name)
    else:
        set_upgrade(draft, copy_as(Upgrade, content(draft).upgrades.get(perk.name, perk)), 1)
