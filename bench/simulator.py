"""Times the simulator on several kinds of kernel, beside tinygrad's emulator, and prints a table.

TINYGRAD=CHECKOUT python3 bench/simulator.py [WORD ...]

Words pick the rows that hold them. The emulator is not in tinygrad's package, so it needs a
checkout (tried at commit a9069c17), and clang. Times are the processor's, but for the last column.
"""

import ctypes
import json
import os
import random
import struct
import sys
import tempfile
import time
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from common import ROOT, WAVEC, best, flags_of, gpu_of, run, seconds

ARCHITECTURES = {"gfx942": "cdna", "gfx950": "cdna", "gfx1100": "rdna3", "gfx1201": "rdna4"}


@dataclass(frozen=True)
class Launch:
    kind: str
    file: str
    kernel: str
    groups: str
    block: int
    arguments: list[bytes | int | None]  # a buffer, an i32, or a null pointer
    lds: int = 0
    flags: list[str] = field(default_factory=list)

    @property
    def ir(self) -> Path:
        return ROOT / "bench/kernels" / self.file


def numbers(form: str, count: int) -> bytes:
    """Floats from -1 to 1; the upper halves of an "f" serve as bf16 too."""
    chance = random.Random(count)
    return struct.pack(f"{count}{form}", *(chance.uniform(-1, 1) for _ in range(count)))


def scene(leaves: int) -> list[bytes]:
    """A row of spheres, and a tree of boxes over them, as trace.cl lays them out."""
    nodes: list[bytes] = []

    def add_node(first: int, end: int) -> int:
        index, middle = len(nodes), (first + end) // 2
        nodes.append(b"")
        links = (add_node(first, middle), add_node(middle, end)) if first < middle else (first, -1)
        box = first - leaves / 2, -leaves, 4, 0, end - leaves / 2, leaves, 8, 0
        nodes[index] = struct.pack("8f2i8x", *box, *links)
        return index

    add_node(0, leaves)
    shapes = (
        struct.pack("3f36x3f4xfi8x", i + 0.5 - leaves / 2, -2.8, 6, 0.9, 0.8, 0.7, 0.5, 1 + i % 3)
        for i in range(leaves)
    )
    return [b"".join(nodes), b"".join(shapes)]


def launches() -> list[Launch]:
    size, side = 1 << 16, 512
    keys = [random.Random(0).randbytes(8 * size), bytes(4 * size), bytes(4 * size), size, 0]
    sort = Launch("radix sort", "sort.gfx1100.ll", "sort_tile", "256", 256, keys)
    picture = [*scene(16), bytes(4 * 16 * 64), 256, 8]
    trace = Launch("path tracer", "trace.gfx942.ll", "trace", "16", 64, picture)
    rows = [numbers("f", 2048) * 512, numbers("f", 2048), bytes(8192 * 512), 4096, None, None]
    matrix, result = numbers("e", side * side), bytes(2 * side * side)
    product = [matrix, matrix, matrix, result, side, side, side, None, None]
    heads = [matrix, matrix, matrix, result, 1024, None, None]
    cu_mode = ["-mattr=+cumode"]  # the emulator lacks the instructions that invalidate caches
    return [
        sort,
        trace,
        replace(trace, kind="path tracer, spilling", flags=["--max-vgprs=24"]),
        Launch("softmax", "softmax.gfx942.ll", "softmax", "512", 256, rows, 64),
        Launch(
            "attention", "attention.gfx1201.ll", "attention", "16,8", 128, heads, 16384, cu_mode
        ),
        Launch("GEMM", "gemm.gfx1100.ll", "gemm", "8,8", 128, product, 16384, cu_mode),
        Launch("GEMM", "gemm.gfx942.ll", "gemm", "4,8", 256, product, 16384),
    ]


def command_for(launch: Launch, code: Path) -> list[object]:
    """It leaves the buffers and the count of instructions beside the code."""
    words = []
    for index, argument in enumerate(launch.arguments):
        if isinstance(argument, bytes):
            code.with_name(f"in{index}").write_bytes(argument)
            words.append(f"buf:{code.with_name(f'in{index}')}")
        else:
            words.append("null" if argument is None else f"i32:{argument}")
    shape = [f"--groups={launch.groups}", f"--block={launch.block}", f"--lds={launch.lds}"]
    return [WAVEC, "run", code, f"--kernel={launch.kernel}", *shape, f"--out={code.parent}", *words]


def counted(code: Path) -> int:
    return int(json.loads(code.with_name("stats.json").read_text())["instructions"])


def emulator_rate(launch: Launch, code: Path) -> str:
    """On one workgroup, once the emulator has compiled each instruction."""
    from test.mockgpu.amd.emu import run_asm
    from tinygrad.runtime.support.elf import elf_loader

    run(*command_for(replace(launch, groups="1"), code))
    contents, sections, _ = elf_loader(code.read_bytes())
    image = ctypes.create_string_buffer(bytes(contents))
    descriptor = next(section.header.sh_addr for section in sections if section.name == ".rodata")
    lds, scratch, entry, settings = struct.unpack_from("II8xq28xI", contents, descriptor)
    settings |= (lds + launch.lds + 511) // 512 << 15
    form = "".join("i" if isinstance(argument, int) else "P" for argument in launch.arguments)
    buffers: dict[int, ctypes.Array[ctypes.c_char]] = {}

    def emulate() -> None:
        values = []
        for index, argument in enumerate(launch.arguments):
            if isinstance(argument, bytes):
                buffers[index] = ctypes.create_string_buffer(argument, len(argument))
            values.append(ctypes.addressof(buffers[index]) if index in buffers else argument or 0)
        packed = ctypes.create_string_buffer(struct.pack(form, *values), 256)
        start, shape = ctypes.addressof(image) + descriptor + entry, (1, 1, 1, launch.block, 1, 1)
        architecture = ARCHITECTURES[gpu_of(launch.ir)]
        run_asm(start, 0, *shape, ctypes.addressof(packed), settings, scratch, architecture)

    try:
        emulate()
    except (RuntimeError, ValueError):
        return "lacks an instruction"
    return f"{counted(code) / best(emulate, time.process_time) / 1e6:.2f}"


def main() -> None:
    checkout, cores = os.environ.get("TINYGRAD"), len(os.sched_getaffinity(0))
    if checkout:
        os.environ["DEV"] = "CPU"
        sys.path.insert(0, checkout)
    else:
        print("tinygrad's column is left out: set TINYGRAD to a checkout of its repository.\n")
    titles = ["one core", *(["tinygrad"] if checkout else []), f"{cores} threads"]
    print(f"| million wave instructions a second | GPU | {' | '.join(titles)} |")
    print(f"|---|---|{'--:|' * len(titles)}")
    for launch in launches():
        row = f"| {launch.kind} | {gpu_of(launch.ir)} |"
        if not all(word in row for word in sys.argv[1:]):
            continue
        with tempfile.TemporaryDirectory() as folder:
            code = Path(folder, "k.hsaco")
            run(WAVEC, *flags_of(launch.ir), *launch.flags, launch.ir, "-o", code)
            command = command_for(launch, code)
            times = [seconds(*command)]
            times.append(best(partial(run, *command, f"--threads={cores}"), time.perf_counter))
            rates = [f"{counted(code) / took / 1e6:.1f}" for took in times]
            if checkout:
                rates.insert(1, emulator_rate(launch, code))
        print(row, " | ".join(rates), "|", flush=True)


if __name__ == "__main__":
    main()
