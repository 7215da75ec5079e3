"""Times each of wavec's interfaces, beside LLVM's where it has one, and prints a Markdown table.

python3 bench/interfaces.py [NAME.GPU.ll ...]

Times are the processor's. The Python row needs the wavec package.
"""

import ctypes
import importlib.util
import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

from common import (
    BUILD,
    LLVM,
    TRIPLE,
    WAVEC,
    best,
    chosen_kernels,
    flags_of,
    gpu_of,
    llvm_seconds,
    run,
    seconds,
)

COPIES = 50  # of a kernel's instructions in the long assembly file


class Input(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("data", ctypes.c_char_p), ("size", ctypes.c_size_t))


class Options(ctypes.Structure):
    """The start of struct wavec_compile_options, and zeros for the rest."""

    _fields_ = (
        ("gpu", ctypes.c_char_p),
        ("features", ctypes.c_char_p),
        ("format", ctypes.c_int),
        ("optimization", ctypes.c_int),
        ("fp_contract", ctypes.c_int),
        ("rest", ctypes.c_char * 256),
    )


def library_call(kernel: Path) -> Callable[[], None]:
    library = ctypes.CDLL(str(BUILD / "libwavec.so"))
    text = kernel.read_bytes()
    source = Input(None, text, len(text))
    options = Options(gpu=gpu_of(kernel).encode(), fp_contract=1)
    result = ctypes.create_string_buffer(256)

    def call() -> None:
        arguments = (ctypes.byref(source), ctypes.c_size_t(1), ctypes.byref(options), result)
        if library.wavec_compile(*arguments):
            raise RuntimeError(f"wavec_compile failed on {kernel}")
        library.wavec_result_release(result)

    return call


def time_compiling(kernel: Path, folder: Path) -> dict[str, tuple[float, float | None]]:
    bitcode = folder / "k.bc"
    run(LLVM / "llvm-as", kernel, "-o", bitcode)
    times: dict[str, tuple[float, float | None]] = {}
    for source, suffix in ((kernel, ".hsaco"), (bitcode, ".hsaco"), (kernel, ".s")):
        ours = seconds(WAVEC, *flags_of(kernel), source, "-o", folder / f"ours{suffix}")
        theirs = llvm_seconds(kernel, source, folder / f"llvm{suffix}")
        times[f"command, `{source.suffix}` to `{suffix}`"] = ours, theirs
    times["C library, warm"] = best(library_call(kernel), time.process_time), None
    if importlib.util.find_spec("wavec"):
        compile_text, text = importlib.import_module("wavec").compile, kernel.read_text()
        call = best(
            lambda: compile_text(text, gpu_of(kernel), fp_contract="fast"), time.process_time
        )
        times["Python, warm"] = call, None
    page = folder / "k.html"
    times["`report`"] = seconds(WAVEC, "report", *flags_of(kernel), kernel, "-o", page), None
    return times


def time_tools(gpu: str, text: Path, label: str) -> dict[str, tuple[float, float | None]]:
    code, cpu = text.with_suffix(".tool.o"), f"-mcpu={gpu}"
    mc = seconds(LLVM / "llvm-mc", f"-triple={TRIPLE}", cpu, "-filetype=obj", text, "-o", code)
    return {
        f"`as`, {label}": (seconds(WAVEC, "as", cpu, text, "-o", code.with_name("as.o")), mc),
        f"`dis`, {label}": (
            seconds(WAVEC, "dis", code),
            seconds(LLVM / "llvm-objdump", "-d", code),
        ),
    }


def lengthen(text: Path) -> tuple[Path, int]:
    """A file with many copies of all functions in the text, and how many instructions it has."""
    kept = re.findall(r"^(?:\t[a-z]+_.*|\.LBB\w+:|\w+:(?=\s+; @))", text.read_text(), re.MULTILINE)
    body = "".join(line + "\n" for line in kept if "@" not in line)
    copies = [re.sub(r"^(?=\w+:)|(?<=\.L)(?=BB)", f"c{i}", body, flags=re.M) for i in range(COPIES)]
    long = text.with_name("long.s")
    long.write_text("".join(copies))
    return long, body.count("\n\t") * COPIES


def main() -> None:
    rows = defaultdict(list)
    check_rates = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kernel in chosen_kernels():
            times = time_compiling(kernel, folder)
            times |= time_tools(gpu_of(kernel), folder / "llvm.s", "one kernel")
            long, instructions = lengthen(folder / "llvm.s")
            times |= time_tools(gpu_of(kernel), long, f"{COPIES} copies")
            check_rates.append(instructions / seconds(WAVEC, "check", long.with_suffix(".tool.o")))
            for interface, pair in times.items():
                rows[interface].append(pair)

    print("| interface | wavec, ms | LLVM, ms | times faster | least |\n|---|--:|--:|--:|--:|")
    for interface, pairs in rows.items():
        cells = [f"{1000 * geometric_mean(ours for ours, _ in pairs):.2f}", "", "", ""]
        if ratios := [theirs / ours for ours, theirs in pairs if theirs]:
            llvm = geometric_mean(theirs for _, theirs in pairs if theirs)
            cells[1:] = f"{1000 * llvm:.0f}", f"{geometric_mean(ratios):.0f}", f"{min(ratios):.0f}"
        print(f"| {interface} | {' | '.join(cells)} |")
    print(f"\n`check` takes {geometric_mean(check_rates) / 1e6:.1f} million instructions a second.")


if __name__ == "__main__":
    main()
