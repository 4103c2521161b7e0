"""Makes the campaign that every later Moondice must open: `python -m tests.campaign.make_fixture`.

Run it once for each format, before that format is released. A released fixture is never remade.
"""

import io
import lzma
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from PIL import Image

from moondice.campaign.create import create_campaign
from moondice.campaign.exchange.whole import campaign_json
from moondice.campaign.packs import import_pack
from moondice.campaign.storage import schema
from moondice.campaign.storage.snapshot import snapshot
from moondice.rules.content import content, copy_as
from moondice.rules.core.character.abilities import take_ability
from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.character.stress import suffer_trauma
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.crew.factions import add_faction
from moondice.rules.core.table.edits import add_character, edit
from moondice.rules.core.table.notes import write_note
from moondice.rules.core.table.scenes import end_scene
from moondice.rules.dice import Source
from moondice.rules.engine.game import play
from moondice.rules.engine.moves import move
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.rolling import open_roll, throw_dice
from moondice.rules.errors import RuleError
from moondice.rules.model.perk import Perk
from moondice.rules.variants.beast.curse import set_beast
from tests.campaign.filing import opened, typed
from tests.random_play import Chooser

FOLDER = Path(__file__).parent / "fixtures"
EDITIONS = ("published", "quick-start")
NAME = "Zoë <b>月</b> & co"
PACK = """
name = "Ours"
items = [{ name = "Épée" }]
tables = [{ name = "Tide", rows = [{ roll = "1-6", result = "A body" }] }]
"""
MOVES = 900


def features(campaign, entities):
    """Variants, kinds of roll and prompt, and the fields and variants' states that are in use."""
    found = {f"variant {id}" for id in campaign.table.variants}
    for one in entities:
        sort = type(one).__name__
        found |= {f"{sort}.{field}" for field in one.model_dump(exclude_defaults=True)}
        found |= {f"{sort} state of {hack}" for hack in one.hacks}
        found |= {f"{sort} {one.kind}"} if hasattr(one, "kind") else set()
    return found


def set_the_first_scene(campaign):
    """What random play would seldom come upon."""
    campaign.do(import_pack, PACK, "ours.toml")
    abilities = content(campaign.game).abilities
    power = next(one for one in abilities.values() if one.power)
    for who in campaign.game.campaign.characters:
        for ability in (power, abilities["Ritual"]):
            with suppress(RuleError):
                campaign.do(take_ability, who, copy_as(Perk, ability))
        campaign.do(take_harm, who, 2, "Cut")
    campaign.do(set_beast, "character-1", 4)
    campaign.do(end_scene)


def wander(campaign, seen):
    """Random play that takes, of several moves, one that shows something new if there is one."""
    chooser = Chooser(schema.FORMAT)
    seen |= features(campaign.game.campaign, campaign.game.campaign.entities())
    for _ in range(MOVES):
        tried = []
        for _ in range(12):
            with suppress(RuleError):
                result = play(campaign.game, chosen := chooser.any_move(campaign.game))
                changed = filter(None, map(result.campaign.get, result.changed))
                tried.append((features(result.campaign, changed) - seen, chosen))
        new, chosen = max(tried, key=lambda one: len(one[0]))
        campaign.do(chosen)
        seen |= new


def set_the_last_scene(campaign):
    """What the test knows by heart."""
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(picture, "png")
    campaign.do(import_pack, PACK, "ours.toml")
    campaign.do(add_character, NAME)
    zoe = list(campaign.game.campaign.characters)[-1]
    campaign.do(edit, zoe, portrait=campaign.put_picture(picture.getvalue()), actions={"hunt": 2})
    campaign.do(edit, zoe, player="Ana", notes="Two\nlines", alias="=1+1", stash=17)
    campaign.do(add_cohort, "The Hounds", types=("Thugs",), edges=("Loyal",), flaws=("Wild",))
    campaign.do(add_faction, "The Last Guild", tier=5, status=-2, secrets="Bankrupt")
    campaign.do(add_clock, "Her debt", 7, visibility="hidden", owner=zoe)
    campaign.do(write_note, "A note of the GM’s")
    campaign.do(suffer_trauma, zoe)
    campaign.do(open_roll, "action", who=zoe, trait="hunt", extra=2 - _pool(campaign, zoe))
    campaign.do(throw_dice, typed("3 2").but(source=Source.CAMERA))
    campaign.amend(move(throw_dice, typed("6 2").but(source=Source.CAMERA, corrected=True)))
    campaign.do(open_roll, "fortune")
    campaign.do(edit, zoe, stash=18)
    campaign.undo()


def _pool(campaign, who):
    game = campaign.game
    return roll_pool(
        game, play(game, open_roll, "action", who=who, trait="hunt").campaign.roll
    ).dice


def main(scratch):
    if any(FOLDER.glob(f"{schema.FORMAT}-*")):
        sys.exit(f"Format {schema.FORMAT} has its fixture. If it is unreleased, delete that first.")
    seen = set()
    FOLDER.mkdir(exist_ok=True)
    for edition in EDITIONS:
        create_campaign(path := scratch / f"{edition}.moondice", sample=True, edition=edition)
        with opened(path) as campaign:
            set_the_first_scene(campaign)
            wander(campaign, seen)
            set_the_last_scene(campaign)
            seen |= features(campaign.game.campaign, campaign.game.campaign.entities())
        with snapshot(path) as file:
            made = {"moondice": path.read_bytes(), "json": campaign_json(file)}
        for suffix, data in made.items():
            (FOLDER / f"{schema.FORMAT}-{edition}.{suffix}.xz").write_bytes(lzma.compress(data))
    rulebook = campaign.game.rulebook
    rules = rulebook.in_force(tuple(rulebook.variants))
    kinds = {"variant": rulebook.variants, "Roll": rules.rolls, "Prompt": rules.prompts}
    for sort, ids in kinds.items():
        missing = [id for id in ids if f"{sort} {id}" not in seen]
        print(f"{sort}: {len(ids) - len(missing)} of {len(ids)}; never came up: {missing}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = folder
        main(Path(folder))
