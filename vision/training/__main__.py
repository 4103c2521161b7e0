"""Remake the dice reader's models from a seed. Run it again to go on after an interruption."""

import argparse
import multiprocessing
import os
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from moondice_vision.networks import MODELS
from training.recipe import ROUNDS, Run


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for 3 GB of scenes and checkpoints")
    parser.add_argument("--photos", type=Path, help="a folder of real photos with labels.jsonl")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=MODELS, help="default: the shipped models")
    options = parser.parse_args()
    if options.photos and not (options.photos / "labels.jsonl").is_file():
        parser.error(f"{options.photos} has no labels.jsonl")
    options.out.mkdir(parents=True, exist_ok=True)
    # Or glibc hands every large tensor back to the system, and faults it in again.
    os.environ.update(MALLOC_MMAP_THRESHOLD_=str(2**30), MALLOC_TRIM_THRESHOLD_=str(2**30))

    run = Run(options.work, options.photos, options.seed)
    for number, now in enumerate(ROUNDS):
        if (finished := options.work / f"round-{number}.done").exists():
            continue
        _together(*(partial(run.render, range(half, now.batches, 2)) for half in (0, 1)))
        if number:
            _together(*(partial(run.gather_decoys, number, real) for real in (False, True)))
        _together(partial(run.train_finder, number), partial(run.train_judge, number))
        finished.touch()
    for name in ("finder.onnx", "judge.onnx"):
        shutil.copyfile(options.work / name, options.out / name)


def _together(*jobs: Callable[[], None]) -> None:
    with ProcessPoolExecutor(len(jobs), multiprocessing.get_context("spawn")) as pool:
        for future in [pool.submit(job) for job in jobs]:
            future.result()


if __name__ == "__main__":
    main()
