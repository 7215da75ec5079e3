"""Processor time for the compiles of a cold Triton autotune, with LLVM and with wavec.

python bench/triton_autotune.py [GPU]
"""

import itertools
import os
import sys
import tempfile
import time
from typing import Any
from unittest import mock

import triton
import triton.language as tl
import wavec
from plugins import native_times, print_overhead, timed
from triton.backends.amd.compiler import HIPBackend
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

TILES = [(64, 64), (128, 64), (128, 128), (256, 128)]


@triton.jit
def matmul(a, b, c, m, n, k, ROWS: tl.constexpr, COLUMNS: tl.constexpr, DEPTH: tl.constexpr):
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)[:, None]
    columns = tl.program_id(1) * COLUMNS + tl.arange(0, COLUMNS)[None, :]
    total = tl.zeros((ROWS, COLUMNS), tl.float32)
    for first in range(0, k, DEPTH):
        steps = first + tl.arange(0, DEPTH)
        left = tl.load(a + rows * k + steps[None, :], (rows < m) & (steps[None, :] < k), 0)
        right = tl.load(b + steps[:, None] * n + columns, (steps[:, None] < k) & (columns < n), 0)
        total = tl.dot(left, right, total)
    tl.store(c + rows * n + columns, total.to(tl.float16), (rows < m) & (columns < n))


def compile_configurations(gpu: str) -> None:
    signature = dict.fromkeys("abc", "*fp16") | dict.fromkeys("mnk", "i32")
    aligned = {(index,): [["tt.divisibility", 16]] for index in range(len(signature))}
    target = GPUTarget("hip", gpu, 64 if gpu.startswith("gfx9") else 32)
    for (rows, columns), depth, warps in itertools.product(TILES, (32, 64), (4, 8)):
        sizes = {"ROWS": rows, "COLUMNS": columns, "DEPTH": depth}
        source = ASTSource(matmul, signature | dict.fromkeys(sizes, "constexpr"), sizes, aligned)
        triton.compile(source, target, {"num_warps": warps})


def measure(name: str, gpu: str) -> float:
    """Gives the back end's time."""
    back_end: list[float] = []
    stages: dict[str, Any] = {
        stage: staticmethod(timed(getattr(HIPBackend, stage), back_end))
        for stage in ("make_amdgcn", "make_hsaco")
    }
    with tempfile.TemporaryDirectory() as cache, mock.patch.multiple(HIPBackend, **stages):
        os.environ["TRITON_CACHE_DIR"] = cache
        start = time.process_time()
        compile_configurations(gpu)
        total = time.process_time() - start
    share = 1 - sum(back_end) / total
    print(f"{name}: {total:.2f} s, back end {sum(back_end):.3f} s, Triton's stages {share:.1%}")
    return sum(back_end)


if __name__ == "__main__":
    chosen = sys.argv[1] if len(sys.argv) > 1 else "gfx942"
    triton.runtime.cache.triton_key()  # Hashes Triton's own files, once for a process.
    measure("LLVM", chosen)
    wavec.triton.enable()
    with native_times() as native:
        print_overhead(measure("wavec", chosen), native)
