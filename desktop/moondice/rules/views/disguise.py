"""Makes a throw with secret moon dice look like anyone else's."""

from moondice.rules.choices import Choice, Outcome, legal_choices
from moondice.rules.dice import Die, Pool, Throw


def plain_pool(pool: Pool) -> Pool:
    """What the table is told to throw."""
    return Pool(dice=pool.moon if pool.moon_alone else pool.dice)


def plain_throw(throw: Throw, choice: Choice, zero: bool) -> tuple[Throw, tuple[int, ...]]:
    """Ordinary dice that give the same result, and the indexes of those that are kept.

    A moon die that was used takes the place of an ordinary one. `zero` is a pool of no dice,
    whose lower die is kept.
    """
    faces = [die.value for die in throw.dice if not die.is_moon]
    faces = faces or [die.value for die in throw.dice]
    critical = choice.outcome is Outcome.CRITICAL
    faces = _with_two_sixes(faces) if critical else _with_kept_value(faces, choice.value, zero)
    dice = tuple(Die(value=face) for face in faces)
    return throw.but(dice=dice), legal_choices(dice, zero and not critical)[0].kept


def _with_two_sixes(faces: list[int]) -> list[int]:
    """Turn the lowest faces into sixes until there are two. A lone die is given a second."""
    faces = faces if len(faces) > 1 else [*faces, 6]
    while faces.count(6) < 2:
        faces[faces.index(min(faces))] = 6
    return faces


def _with_kept_value(faces: list[int], value: int, zero: bool) -> list[int]:
    """Set the kept die to `value`, and change any other that would be kept or make a critical."""
    kept = faces.index(min(faces) if zero else max(faces))
    others = [max(face, value) if zero else min(face, value, 5) for face in faces]
    return [*others[:kept], value, *others[kept + 1 :]]
