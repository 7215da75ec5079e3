"""Generates kernels, and holds wavec's code on the simulator against the host or against llc."""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from .expansions import EXPANSIONS
from .plans import SOURCES, Choices
from .runners import Bench, build_host
from .trial import NO_VERDICT, Finding, Trial


def examine(args: argparse.Namespace, host: Path, seed: int) -> tuple[Counter[str], list[Finding]]:
    choices = Choices(args.gpus, args.features, args.always, args.kernels, args.settings)
    kernels, settings = SOURCES[args.source](choices, seed)
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Bench(args.wavec, host, Path(folder)), args.llc)
        found = list(trial.examine(kernels, settings)) if settings else []
        runs = len(kernels) * len(settings)
        counts = Counter(kernels=len(kernels), runs=runs, overruled=trial.overruled)
        counts.update(setting.target.gpu for setting in settings for _ in kernels)
        return counts, found


def parse_arguments() -> argparse.Namespace:
    def words(text: str) -> list[str]:
        return text.split(",")

    parser = argparse.ArgumentParser(prog="python3 -m tools.fuzz", description=__doc__)
    parser.add_argument("source", nargs="?", default="kernels", choices=SOURCES)
    parser.add_argument("--wavec", type=lambda text: Path(text).resolve(), default="build/wavec")
    parser.add_argument("--seed", type=int, default=0, help="of the first module")
    parser.add_argument(
        "--modules",
        type=int,
        default=len(EXPANSIONS),
        help="the default is one round of the expansions",
    )
    parser.add_argument(
        "--settings",
        type=int,
        default=Choices.settings,
        help="GPUs and budgets to try a module with",
    )
    parser.add_argument(
        "--kernels", type=int, default=Choices.kernels, help="in a generated module"
    )
    parser.add_argument("--gpus", type=words, default=Choices.gpus)
    parser.add_argument("--features", type=words, default=Choices.features, help="of %(default)s")
    parser.add_argument("--always", type=words, default=[], help="features that every module has")
    parser.add_argument("--llc", action="store_true", help="test the simulator, on llc's code")
    parser.add_argument(
        "--reduce", type=int, default=1, metavar="N", help="failures of each kind to shrink"
    )
    parser.add_argument("--reduce-all", action="store_true", help="those without a verdict too")
    parser.add_argument("--first", action="store_true", help="stop at the first module that fails")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("build/fuzz"), help="for failing kernels")
    return parser.parse_args()


def findings(args: argparse.Namespace, host: Path, totals: Counter[str]) -> Iterator[Finding]:
    with ProcessPoolExecutor(args.jobs) as pool:
        for counts, found in pool.map(
            partial(examine, args, host), range(args.seed, args.seed + args.modules)
        ):
            totals.update(counts)
            yield from found
            if args.first and totals["failed"]:
                pool.shutdown(cancel_futures=True)
                return


def main() -> int:
    args = parse_arguments()
    args.out.mkdir(parents=True, exist_ok=True)
    kinds: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Bench(args.wavec, build_host(Path(folder)), Path(folder)), args.llc)
        seen: set[tuple[str, str]] = set()  # a kernel counts once, in however many settings
        for finding in findings(args, trial.bench.host, totals):
            has_verdict = finding.failure.stage not in NO_VERDICT
            kind, outcome = finding.failure.kind, "failed" if has_verdict else "without a verdict"
            if (finding.kernel.name, outcome) in seen:
                continue
            seen.add((finding.kernel.name, outcome))
            totals[outcome] += 1
            kinds[kind] += 1
            shrinks = kinds[kind] <= args.reduce and (has_verdict or args.reduce_all)
            if shrinks:
                trial.reduce(finding)
                trial.second_opinion(finding)
            path = trial.save(finding, args.out)
            if shrinks and finding.failure.stage == "compile":
                trial.shrink_file(finding, path)
            print(f"{path}: {kind}", flush=True)
    for kind, count in kinds.most_common():
        print(f"{count:6} {kind}")
    for names in (args.gpus, ("runs", "kernels", "failed", "without a verdict", "overruled")):
        print(", ".join(f"{totals[name]} {name}" for name in names))
    return int(totals["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
