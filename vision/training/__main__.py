"""Remake the dice reader's models from a seed. Run it again to go on after an interruption."""

import argparse
import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from moondice_vision.networks import MODELS
from training.recipe import ROUNDS, Run


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for 4 GB of scenes and checkpoints")
    parser.add_argument("--photos", type=Path, help="a folder of real photos with labels.jsonl")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=MODELS, help="default: the shipped models")
    options = parser.parse_args()
    if options.photos and not (options.photos / "labels.jsonl").is_file():
        parser.error(f"{options.photos} has no labels.jsonl")
    options.out.mkdir(parents=True, exist_ok=True)
    # Or glibc hands every large tensor back to the system, and faults it in again.
    os.environ.update(MALLOC_MMAP_THRESHOLD_=str(2**30), MALLOC_TRIM_THRESHOLD_=str(2**30))
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

    run = Run(options.work, options.photos, options.seed)
    spawn = multiprocessing.get_context("spawn")
    for number, stages in enumerate(ROUNDS):
        if not (finished := options.work / f"round-{number}.done").exists():
            # A new process for each, which reads the settings above and starts from the same state.
            with ProcessPoolExecutor(len(stages), spawn, max_tasks_per_child=1) as pool:
                list(pool.map(run.perform, stages))
            finished.touch()
    for model in options.work.glob("*.onnx"):
        shutil.copyfile(model, options.out / model.name)


if __name__ == "__main__":
    main()
