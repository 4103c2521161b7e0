"""Time exact odds, with icepool loaded and nothing remembered. Run: python benchmarks/odds.py"""

import statistics
import sys
import time

from moondice.rules import odds
from moondice.rules.dice import Pool

RUNS = 25
BUDGET_MS = 50


def median_ms(pool: Pool) -> float:
    times = []
    for _ in range(RUNS):
        # icepool remembers its own results too, and only a fresh import forgets them all.
        for name in [name for name in sys.modules if name.partition(".")[0] == "icepool"]:
            del sys.modules[name]
        odds.outcome_odds.cache_clear()
        odds._dice_that_matter.cache_clear()
        odds.outcome_odds(Pool(dice=1))
        start = time.process_time()
        odds.outcome_odds(pool)
        times.append((time.process_time() - start) * 1000)
    return statistics.median(times)


def main() -> int:
    times = {size: median_ms(Pool(dice=size, moon=size)) for size in (2, 10, 25)}
    for size, ms in times.items():
        print(f"{size:>2} ordinary and {size:>2} moon dice: {ms:5.1f} ms of processor time")
    print(f"The budget for 10 and 10 is {BUDGET_MS} ms.")
    return int(times[10] >= BUDGET_MS)


if __name__ == "__main__":
    sys.exit(main())
