"""The GM's own words in the journal: notes, and corrections of what it recorded."""

from contextlib import suppress

from moondice.rules.choices import Choice, legal_choices
from moondice.rules.core.rolls.story import story_lines
from moondice.rules.dice import parse_dice, tally
from moondice.rules.engine.game import Draft, Game, Receipt, Remark
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.roll_kind import kind_of_roll
from moondice.rules.errors import RuleError
from moondice.rules.model.pending import Line, Roll, RollResult

NOTE = "Note: "
CORRECTED = "The record was corrected afterwards; the sheets stayed as they were"


@move_kind
def write_note(draft: Draft, words: str) -> None:
    if not words.strip():
        raise RuleError("A note needs some words.")
    draft.name(NOTE + words.strip(), secret=True)


def note_in(receipt: Receipt) -> str:
    """The words, if this is a note."""
    is_note = receipt.secret and receipt.title.startswith(NOTE)
    return receipt.title.removeprefix(NOTE) if is_note else ""


@move_kind
def note_entry(draft: Draft, entry: int, words: str, serial: int = 0) -> None:
    """Give a journal entry a note, in place of any that it has. Empty `words` remove the note."""
    words = words.strip()
    draft.name(NOTE + words if words else "Remove a note", secret=True)
    draft.remark = Remark(entry=entry, serial=serial, note=words)


@move_kind
def correct_roll(
    draft: Draft,
    entry: int,
    roll: Roll,
    title: str,
    dice: str,
    headline: str,
    detail: str = "",
    purpose: str = "",
    bargain_price: str = "",
) -> None:
    """Correct a journal entry's `roll`. New dice update the headline, unless it was edited too."""
    if not (roll.throw and roll.result):
        raise RuleError("That roll has no result to correct.")
    if not (title.strip() and headline.strip()):
        raise RuleError("The record needs both what was rolled and its result.")
    throw, result, thrown = roll.throw, roll.result, parse_dice(dice)
    choice = result.choice
    if thrown != throw.dice:
        throw = throw.but(dice=thrown, corrected=True)
        choices = legal_choices(thrown, result.zero)
        # The player's choice of moon dice stands, if these dice allow it.
        choice = next((one for one in choices if one.moon_used == choice.moon_used), choices[0])
        if headline == result.headline:
            headline = _headline(draft, roll, result, roll.but(throw=throw), choice)
    result = result.but(
        choice=choice,
        title=title.strip(),
        headline=headline.strip(),
        detail=draft.tie(Line(text=detail.strip())) if detail.strip() else None,
        story=tuple(draft.tie(Line(text=one)) for one in story_lines(purpose, bargain_price)),
    )
    told = roll.set(purpose=purpose.strip(), bargain_price=bargain_price.strip())
    draft.name(f"Correct {result.title}: {throw}. {result.headline}", secret=True)
    draft.remark = Remark(entry=entry, corrected=told.but(throw=throw, result=result))


def _headline(game: Game, roll: Roll, result: RollResult, rethrown: Roll, choice: Choice) -> str:
    """The old headline stays if it rested on something that has changed since, such as heat."""
    with suppress(RuleError, LookupError, ValueError):
        kind = kind_of_roll(game, roll)
        if kind.headline(game, roll, result.choice) == result.headline:
            return kind.headline(game, rethrown, choice)
    return result.headline


def with_correction(receipt: Receipt, correction: Receipt) -> Receipt:
    """A roll's receipt as corrected. It is at least as secret as it was."""
    roll = correction.remark.corrected if correction.remark else None
    if not (receipt.roll and roll and roll.throw and roll.result):
        return receipt
    lent_moon_dice = roll.who if tally(roll.throw.dice)[1] else None
    return receipt.but(
        title=f"{roll.result.title}: {roll.throw}. {roll.result.headline}",
        roll=receipt.roll.but(settings=roll.settings, throw=roll.throw, result=roll.result),
        lines=(*receipt.lines, Line(text=CORRECTED)),
        names=tuple(dict.fromkeys([*receipt.names, *correction.names])),
        secret_of=receipt.secret_of or lent_moon_dice or None,
    )
