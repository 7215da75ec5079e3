"""Plants one fault at a time in a copy of the compiler, and sees whether the fuzzer finds it."""

from __future__ import annotations

import argparse
import filecmp
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from .expansions import EXPANSIONS
from .plans import Choices, Plan, expansions, generated
from .runners import Bench, Failure, Module, Setting, build_host, compare
from .trial import Trial

ROOT = Path(__file__).resolve().parents[2]


def copy_if_changed(source: str, target: str) -> None:
    if not Path(target).exists() or not filecmp.cmp(source, target, shallow=False):
        shutil.copy(source, target)


def cmake(*arguments: object) -> None:
    subprocess.run(["cmake", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def copy_sources(tree: Path) -> None:
    for folder in ("cmake", "include", "src", "tests", "tools"):
        for path in (tree / folder).rglob("*.c"):
            if not (ROOT / path.relative_to(tree)).exists():
                path.unlink()
        shutil.copytree(
            ROOT / folder, tree / folder, copy_function=copy_if_changed, dirs_exist_ok=True
        )
    copy_if_changed(f"{ROOT}/CMakeLists.txt", f"{tree}/CMakeLists.txt")
    cmake("-S", tree, "-B", tree / "build", "-DCMAKE_BUILD_TYPE=Dev", "-DCMAKE_C_FLAGS_DEV=-O1 -g1")


def build(tree: Path, name: str) -> Path:
    cmake("--build", tree / "build", "--target", "wavec")
    return Path(shutil.copy(tree / "build/wavec", tree / f"wavec-{name}"))


def build_with_fault(tree: Path, name: str, fault: dict[str, str]) -> Path:
    path = tree / fault["file"]
    source = path.read_text()
    if source.count(fault["right"]) != 1:
        sys.exit(f"{name}: {fault['file']} no longer has its text exactly once")
    path.write_text(source.replace(fault["right"], fault["wrong"]))
    try:
        return build(tree, name)
    finally:
        path.write_text(source)


def plans(modules: int) -> Iterator[Plan]:
    """Every fault meets the same seeds: nothing steers the fuzzer towards it."""
    for seed in range(modules):
        yield generated(Choices(), seed)
        if seed < len(EXPANSIONS):
            yield expansions(Choices(settings=1), seed)


def finding(trial: Trial, module: Module, setting: Setting, expected: list[bytes]) -> str:
    try:
        for got, wanted in zip(trial.results(module, setting), expected, strict=True):
            compare(got, wanted)
    except Failure as failure:
        return failure.kind
    return ""


def hunt(sound: Trial, faulty: dict[str, Trial], modules: int) -> None:
    """Removes each faulty compiler once it fails where the sound one passes."""
    count = 0
    for kernels, settings in plans(modules):
        module, count = Module(kernels), count + len(kernels)
        try:
            expected = sound.expect(module, settings[0])
        except Failure:
            continue
        for setting in settings:
            if finding(sound, module, setting, expected):
                continue
            for name, trial in list(faulty.items()):
                if kind := finding(trial, module, setting, expected):
                    print(f"{name}: within {count} kernels, {kind}", flush=True)
                    del faulty[name]
        if not faulty:
            return


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m tools.fuzz.planted", description=__doc__)
    parser.add_argument("names", nargs="*", help="from planted.toml; all if none is given")
    parser.add_argument("--modules", type=int, default=200, help="to try before giving up")
    parser.add_argument("--tree", type=Path, default=ROOT / "build/planted")
    args = parser.parse_args()
    faults = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    copy_sources(args.tree)
    host = build_host(args.tree)
    sound = Trial(Bench(build(args.tree, "sound"), host, args.tree))
    faulty = {
        name: Trial(Bench(build_with_fault(args.tree, name, faults[name]), host, args.tree))
        for name in args.names or faults
    }
    hunt(sound, faulty, args.modules)
    for name in faulty:
        print(f"{name}: MISSED")
    return int(bool(faulty))


if __name__ == "__main__":
    sys.exit(main())
