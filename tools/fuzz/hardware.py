"""Runs the examples and generated kernels on an AMD GPU, compiled by wavec and by llc."""

from __future__ import annotations

import argparse
import statistics
import struct
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from .hip import Buffer, Hip, HipError, Launch
from .kernels import Kernel
from .plans import Choices, generated
from .runners import LLVM, Bench, Failure, Module, Setting, build_host, call, compare
from .trial import NO_VERDICT, Trial
from .wave import Target

EXAMPLES = Path(__file__).parents[2] / "examples"


@dataclass(frozen=True)
class Case:
    launch: Launch
    setting: Setting
    source: Path | Kernel


def example_cases(gpu: str, groups: int) -> Iterator[Case]:
    random, count = Random(0), groups * 256
    x, y = (
        Buffer(struct.pack(f"{count}f", *(random.uniform(-9, 9) for _ in range(count))))
        for _ in range(2)
    )
    saxpy = [struct.pack("f", 2.5), x, y, struct.pack("I", count - 3)]
    block_sum: list[bytes] = [Buffer(random.randbytes(count * 4)), Buffer(groups * 4)]
    setting = Setting(Target(gpu, 64 if gpu.startswith("gfx9") else 32))
    for launch in (
        Launch("saxpy", count // 64, (64, 1, 1), saxpy),
        Launch("block_sum", groups, (256, 1, 1), block_sum),
    ):
        yield Case(launch, setting, EXAMPLES / f"{launch.kernel}.ll")


def generated_cases(gpu: str, seeds: range) -> Iterator[Case]:
    """The first kernel of each of the fuzzer's modules, as their features differ."""
    choices = Choices(gpus=[gpu], kernels=1, settings=1)
    for seed in seeds:
        (kernel,), (setting,) = generated(choices, seed)
        arguments = [
            Buffer(kernel.input),
            Buffer(kernel.output_size),
            struct.pack("I", kernel.scalars[0]),
            struct.pack("Q", kernel.scalars[1]),
        ]
        yield Case(Launch(kernel.name, kernel.groups, kernel.block, arguments), setting, kernel)


def screen(code: Path, kernel: Kernel, setting: Setting, bench: Bench) -> None:
    """llc has faults too. Its code is no reference if it goes wrong even on the simulator."""
    try:
        got = bench.simulate(code, kernel)
        compare(got, Trial(bench).expect_plainly(kernel, setting, got) or got)
    except Failure as failure:
        raise Failure("reference", f"llc's code, simulated: {failure.detail}") from None


def compile_both(case: Case, bench: Bench) -> tuple[bytes, bytes]:
    source, setting = case.source, case.setting
    module = source if isinstance(source, Path) else bench.prepare(Module([source]), setting.passes)
    theirs = bench.folder / "llc.hsaco"
    relocatable = bench.compile_by_llc(module, setting, "-O3")
    call("llc", LLVM / "ld.lld", "-shared", relocatable, "-o", theirs)
    if isinstance(source, Kernel):
        screen(theirs, source, setting, bench)
    return bench.compile(module, setting).read_bytes(), theirs.read_bytes()


@dataclass
class Comparison:
    hip: Hip
    host: Path
    args: argparse.Namespace
    verdicts: Counter[str] = field(default_factory=Counter)
    ratios: list[float] = field(default_factory=list)

    def times(self, case: Case) -> tuple[float, float]:
        """wavec's and llc's best times. Every one of wavec's runs must give llc's results."""
        folder = self.args.out / case.launch.kernel
        folder.mkdir(parents=True, exist_ok=True)
        codes = compile_both(case, Bench(self.args.wavec, self.host, folder))
        ours, theirs = (
            [self.hip.run(code, case.launch) for _ in range(self.args.repeats)] for code in codes
        )
        if any(run.buffers != theirs[0].buffers for run in theirs):
            raise Failure("reference", "llc's code differs from run to run")
        for run in ours:
            for index, contents in run.buffers.items():
                try:
                    compare(contents, theirs[0].buffers[index])
                except Failure as failure:
                    detail = failure.detail.splitlines()[-1]
                    raise Failure("result", f"in argument {index}, {detail}") from None
        return min(run.microseconds for run in ours), min(run.microseconds for run in theirs)

    def judge(self, case: Case) -> None:
        print(f"{case.launch.kernel:12}", end="", flush=True)  # in case the GPU faults
        try:
            ours, theirs = self.times(case)
        except Failure as failure:
            verdict = "different" if failure.stage == "result" else "failed"
            verdict = "without a verdict" if failure.stage in NO_VERDICT else verdict
            note = f"{failure.stage}: {failure.detail.splitlines()[0]}"
        else:
            verdict, note = "equal", f"wavec {ours:9.1f} us   llc {theirs:9.1f} us"
            if ours and theirs and not case.setting.flags:  # a budget slows wavec's code alone
                self.ratios.append(ours / theirs)
        self.verdicts[verdict] += 1
        print(f"{verdict:10}", note, *case.setting.flags)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tools.fuzz.hardware", description=__doc__)
    parser.add_argument("gpu", help="of HIP's first device, such as gfx942")
    parser.add_argument("--wavec", type=Path, default=Path("build/wavec"))
    parser.add_argument("--hip", default="libamdhip64.so", help="the library's name or path")
    parser.add_argument("--seed", type=int, default=0, help="of the first generated kernel")
    parser.add_argument("--kernels", type=int, default=200, help="how many to generate")
    parser.add_argument("--groups", type=int, default=4096, help="examples get 256 values for each")
    parser.add_argument("--repeats", type=int, default=5, help="launches of each kernel")
    parser.add_argument("--out", type=Path, default=Path("build/hardware"), help="for IR and code")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    try:
        args.out.mkdir(parents=True, exist_ok=True)
        comparison = Comparison(Hip(args.hip), build_host(args.out), args)
        for case in example_cases(args.gpu, args.groups):
            comparison.judge(case)
        for case in generated_cases(args.gpu, range(args.seed, args.seed + args.kernels)):
            comparison.judge(case)
    except (Failure, HipError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    verdicts = comparison.verdicts
    names = ("equal", "different", "failed", "without a verdict")
    print(", ".join(f"{verdicts[name]} {name}" for name in names))
    if comparison.ratios:
        mean = statistics.geometric_mean(comparison.ratios)
        print(f"wavec's code takes {mean:.2f} times as long as llc's (geometric mean)")
    return int(verdicts["different"] + verdicts["failed"] > 0 or not verdicts["equal"])


if __name__ == "__main__":
    sys.exit(main())
