"""From a move's result to the step that stores it."""

from moondice.campaign.errors import CampaignError
from moondice.campaign.history.undo import Step
from moondice.campaign.storage.file import dump, load
from moondice.rules.engine.game import Game, Result
from moondice.rules.engine.prompts import kind_of_prompt, waiting
from moondice.rules.engine.roll_kind import kind_of_roll
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import Campaign, is_roll, kind_of
from moondice.rules.model.pending import LAST_ROLL, OPEN_ROLL, Roll

_LONGEST_TITLE = 60


def step_of(before: Game, result: Result) -> Step:
    step = Step(_shortened(_title(before, result)), awaits=_awaits(before.campaign, result))
    try:
        for id in result.changed:
            step.before[id] = dump(before.campaign.get(id))
            step.after[id] = dump(result.campaign.get(id))
            load(id, step.after[id])  # Never write a state that could not be loaded again.
        result.receipt.to_json()
    except ValueError as error:
        raise CampaignError("That holds text or a value that cannot be saved.") from error
    if _set_aside(before.campaign, result):
        step.leaves = OPEN_ROLL
    if result.receipt.roll:
        step.role = "roll"
    elif _only_prompts(result) and not any(step.after.values()):
        step.role = "dismissal"
    elif not result.receipt.title:
        step.continues = _continues(before, result)
    return step


def amendment_of(before: Game, result: Result) -> Step:
    """An amendment is its own undo step, so that undoing it leaves the roll as first made."""
    step = step_of(before, result)
    step.title, step.leaves = _shortened(f"Amend: {step.title}"), OPEN_ROLL
    return step


def _set_aside(before: Campaign, result: Result) -> Roll | None:
    """The roll that this move set aside, if any."""
    held = before.roll
    waits = held and any(one.serial == held.serial for one in result.campaign.waiting_rolls)
    return held if waits else None


def _continues(before: Game, result: Result) -> Id:
    roll, kinds = result.campaign.roll, before.rules.prompts
    for id in roll.about if roll and OPEN_ROLL in result.changed else ():
        prompt = before.campaign.prompts.get(id)
        if prompt and prompt.kind in kinds and kind_of_prompt(before, prompt).further_throw:
            return id
    return ""


def _only_prompts(result: Result) -> bool:
    return not result.receipt.title and all(kind_of(id) == "prompt" for id in result.changed)


def _awaits(before: Campaign, result: Result) -> Id:
    receipt, roll = result.receipt, result.campaign.roll
    if roll and OPEN_ROLL in result.changed:
        # Some moves change the open roll but are no part of it, such as deleting its clock.
        incidental = receipt.title and not receipt.roll and before.roll
        return "" if incidental and before.roll and before.roll.serial == roll.serial else OPEN_ROLL
    left_open = [id for id in result.changed if result.campaign.get(id)]
    return left_open[-1] if left_open and _only_prompts(result) else ""


def _title(before: Game, result: Result) -> str:
    receipt, after = result.receipt, Game(result.campaign, before.rulebook)
    if receipt.roll and receipt.roll.result:
        return receipt.roll.result.title
    if receipt.title:
        return receipt.title
    if OPEN_ROLL in result.changed:
        if roll := after.campaign.roll:
            return kind_of_roll(after, roll).title(after, roll)
        return "Set the roll aside" if _set_aside(before.campaign, result) else "Cancel the roll"
    for roll in after.campaign.waiting_rolls:  # one that its player has opened or changed
        if roll.id in result.changed:
            return kind_of_roll(after, roll).title(after, roll)
    if _only_prompts(result):
        for prompt in waiting(after):
            if result.changed == (prompt.id,) and prompt.id in before.campaign.prompts:
                return f"Fill in {kind_of_prompt(after, prompt).title(after, prompt)}"
        opened = any(map(result.campaign.get, result.changed))
        return "Open a question" if opened else "Close a question"
    if pages := [id for id in result.changed if kind_of(id) == "page"]:
        return f"Change {after.name_of(pages[-1])}"
    if pictures := [id for id in result.changed if kind_of(id) == "handout"]:
        return f"Zoom or pan {after.name_of(pictures[-1])}"
    if not all(map(is_roll, result.changed)):
        return "The last change"
    return "Clear the result" if LAST_ROLL in result.changed else "Put away what waited"


def _shortened(title: str) -> str:
    title = " ".join(title.split())
    return title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"
