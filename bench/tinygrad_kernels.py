"""Compares wavec with tinygrad's own LLVM pipeline (-O2, then the back end) on tinygrad's kernels:
the time to compile, and the instructions that the simulator executes.

LLVM_PATH=/usr/lib/llvm-22/lib/libLLVM.so python bench/tinygrad_kernels.py [GPU]
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import wavec
from plugins import native_times, print_overhead
from tinygrad import Context, Tensor, dtypes
from tinygrad.runtime.support.compiler_llvm import AMDLLVMCompiler
from wavec.tinygrad import _backend

WORKLOADS: dict[str, tuple[Callable[..., Any], list[tuple[int, ...]]]] = {
    "add": (lambda a, b: a + b, [(64, 256)] * 2),
    "gelu": (lambda x: x.gelu(), [(64, 256)]),
    "sin": (lambda x: x.sin(), [(16, 256)]),
    "sum": (lambda x: x.sum(), [(64, 256)]),
    "softmax": (lambda x: x.softmax(), [(64, 256)]),
    "layernorm": (lambda x: x.layernorm(), [(64, 256)]),
    "argmax": (lambda x: x.argmax(1), [(64, 256)]),
    "cumsum": (lambda x: x.cumsum(1), [(16, 128)]),
    "matmul": (lambda a, b: a @ b, [(128, 128)] * 2),
    "matmul f16": (lambda a, b: a.matmul(b, dtype=dtypes.float), [(128, 256), (256, 128)]),
    "conv": (lambda x, w: x.conv2d(w, padding=1).relu(), [(2, 8, 16, 16), (16, 8, 3, 3)]),
    "attention": (Tensor.scaled_dot_product_attention, [(1, 2, 64, 32)] * 3),
    "random": (lambda x: x + Tensor.rand(64, 64), [(64, 64)]),
}


class Comparison:
    """Stands in for the compiler and the launch, and does each with both back ends."""

    def __init__(self, gpu: str) -> None:
        self.compilers = (_backend.WavecCompiler(gpu).compile, AMDLLVMCompiler(gpu).compile)
        self.twins: dict[bytes, bytes] = {}
        self.seconds = [0.0, 0.0]
        self.instructions = [0, 0]
        self._run = wavec.run

    def compile(self, source: str) -> bytes:
        codes = []
        for index, compile_one in enumerate(self.compilers):
            start = time.process_time()
            codes.append(compile_one(source))
            self.seconds[index] += time.process_time() - start
        self.twins[codes[0]] = codes[1]
        return codes[0]

    def run(self, code: bytes, *arguments: Any, **launch: Any) -> wavec.Run:
        copies = [bytearray(one) if isinstance(one, memoryview) else one for one in arguments]
        self.instructions[1] += self._run(self.twins[code], *copies, **launch).instructions
        run = self._run(code, *arguments, **launch)
        self.instructions[0] += run.instructions
        return run


def main(gpu: str, native: list[float]) -> None:
    comparison = Comparison(gpu)
    _backend.WavecCompiler.compile_cached = staticmethod(comparison.compile)
    wavec.run = comparison.run
    wavec.tinygrad.simulate(gpu)
    ratios = []
    for name, (function, shapes) in WORKLOADS.items():
        kind = dtypes.half if "f16" in name else dtypes.float
        inputs = [Tensor.rand(shape, dtype=kind).realize() for shape in shapes]
        comparison.instructions = [0, 0]
        function(*inputs).realize()
        ours, theirs = comparison.instructions
        ratios.append(ours / theirs)
        print(f"{name:12} {ours:9} {theirs:9} {ratios[-1]:6.2f}")
    print(f"instructions, wavec over LLVM: {statistics.geometric_mean(ratios):.2f}")
    print("compile time: wavec {:.3f} s, LLVM {:.3f} s".format(*comparison.seconds))
    print_overhead(comparison.seconds[0], native)


if __name__ == "__main__":
    with Context(PARALLEL=0), native_times() as times:
        main(sys.argv[1] if len(sys.argv) > 1 else "gfx1100", times)
