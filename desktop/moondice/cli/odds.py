"""`moondice odds`: the exact chances of a pool."""

import argparse
import json
from fractions import Fraction

from moondice.cli.roll import moon_count, pool_size
from moondice.rules.dice import Pool
from moondice.rules.odds import outcome_odds


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("odds", help="give the exact odds of a pool")
    parser.add_argument("pool", type=pool_size, metavar="POOL", help="how many ordinary dice")
    parser.add_argument(
        "--moon", type=moon_count, default=0, metavar="N", help="how many moon dice"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    odds: dict[str, Fraction] = outcome_odds(Pool(dice=args.pool, moon=args.moon))._asdict()
    if args.json:
        print(json.dumps({name: str(chance) for name, chance in odds.items()}))
        return 0
    if not args.moon:
        del odds["tempted"]
    for name, chance in odds.items():
        percent = "<0.1%" if 0 < chance < Fraction(1, 1000) else f"{float(chance):.1%}"
        print(f"{name:<9}{percent:>6}  {chance}")
    return 0
