"""`moondice roll`: roll a pool, or judge dice that were typed or photographed."""

import argparse
import json
import re
import sys
from pathlib import Path
from random import Random

from moondice.api import RollChoice, judge_throw
from moondice.cli.scan import UNKNOWN_LOGO, add_logo_option
from moondice.rules.dice import (
    Die,
    Pool,
    check_count,
    misfit,
    parse_dice,
    read_pool,
    tally,
    throw_pool,
    write_dice,
)
from moondice.rules.errors import RuleError
from moondice.rules.words import count


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("roll", help="roll a pool, or judge real dice")
    parser.add_argument(
        "pool",
        nargs="?",
        type=_pool_or_dice,
        metavar="POOL",
        help="how many ordinary dice; 0 rolls two and keeps the lower (default: 1, or those given)",
    )
    parser.add_argument("--moon", type=moon_count, metavar="N", help="how many moon dice")
    given = parser.add_mutually_exclusive_group()
    given.add_argument("--dice", help='judge these dice, such as "6 4 m5"; m marks a moon die')
    given.add_argument("--photo", type=Path, metavar="F", help="judge the dice in this photo")
    add_logo_option(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    sure = True
    if isinstance(args.pool, str):
        if args.dice is not None or args.photo is not None:
            raise RuleError("The dice are given twice. POOL is how many there are.")
        args.pool, args.dice = None, args.pool
    if args.dice is not None:
        dice = parse_dice(args.dice)
    elif args.photo is not None:
        dice, sure = _photographed(args)
    else:
        args.pool = 1 if args.pool is None else args.pool
        dice = throw_pool(Pool(dice=args.pool, moon=args.moon or 0), Random()).dice
    pool = _fitted_pool(dice, args)
    if not sure:
        _warn(f"The reading is unsure. Check {write_dice(dice)} against the photo.")
    if pool.moon_alone:
        cure = "add --moon 0" if args.photo else "leave out the m"
        _warn(f"These are judged as moon dice alone. If they are ordinary dice, {cure}.")
    choices = judge_throw(dice, pool).choices
    if args.json:
        shown = [die.to_data() for die in dice]
        print(json.dumps({"dice": shown, "choices": choices, "sure": sure}))
    else:
        print(f"{write_dice(dice)}: {', or '.join(map(_worded, choices))}")
    return 0


def pool_size(text: str) -> int:
    try:
        size = int(text) if re.fullmatch(r"\s*[+-]?[0-9]{1,30}\s*", text) else read_pool(text)
    except RuleError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if size is None:
        raise argparse.ArgumentTypeError(f"give a whole number of dice, not {text[:20]!r}")
    return size


def _pool_or_dice(text: str) -> int | str:
    """Dice in brackets cannot be taken for a pool, so they need no --dice before them."""
    return text if re.search(r"[\[({]", text) else pool_size(text)


def moon_count(text: str) -> int:
    if (dice := pool_size(text)) < 0:
        raise argparse.ArgumentTypeError(f"give 0 or more dice, not {dice}")
    return dice


def _photographed(args: argparse.Namespace) -> tuple[tuple[Die, ...], bool]:
    from moondice.devices.photos.photo import read_photo

    photo, colours = args.photo, args.moon != 0
    reading = read_photo(photo, logo=args.logo).reading
    if not reading.dice:
        raise RuleError(f"No dice were found in {photo}. Try a closer photo, from above.")
    check_count(len(reading.dice))
    if args.logo is None and any(die.logo for die in reading.dice):
        _warn(UNKNOWN_LOGO)
    if unread := sum(not die.readable for die in reading.dice):
        _warn(f"The value of {count(unread, 'die', 'dice')} could not be read, and is a guess.")
    dice = tuple(
        Die(value=die.value, kind="moon" if colours and die.kind == "moon" else "ordinary")
        for die in reading.dice
    )
    return dice, reading.sure and all(die.sure for die in reading.dice)


def _fitted_pool(dice: tuple[Die, ...], args: argparse.Namespace) -> Pool:
    """The dice supply whichever of POOL and --moon was left out."""
    ordinary, moon = tally(dice)
    pool = Pool(
        dice=ordinary if args.pool is None else args.pool,
        moon=moon if args.moon is None else args.moon,
        moon_alone=args.pool is None and not ordinary and args.moon != 0,
    )
    if pool.fits(dice):
        return pool
    if moon and args.moon == 0:
        raise RuleError(
            f"The throw has {_moon_dice(moon)}, but --moon is 0. Leave out one or the other."
        )
    if args.photo and moon and pool.ordinary == len(dice):
        cure = "If the white dice are ordinary dice, add --moon 0."
    elif ordinary == pool.ordinary:
        cure = "Change --moon." if args.photo else "Mark each moon die with an m, or change --moon."
    elif pool.is_zero:
        cure = "A pool of 0 throws two dice and keeps the lower."
    else:
        cure = "Change POOL, or leave it out to judge the dice as they are."
    raise RuleError(f"{misfit(pool, dice)} {cure}")


def _moon_dice(number: int) -> str:
    return count(number, "moon die", "moon dice")


def _worded(choice: RollChoice) -> str:
    using = f" using {_moon_dice(choice['moon_used'])}" if choice["moon_used"] else ""
    return f"{choice['outcome']} ({choice['value']}){using}"


def _warn(message: str) -> None:
    print(f"moondice: warning: {message}", file=sys.stderr)
