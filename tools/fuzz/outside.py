"""Programs from other people's generators: Csmith for results, llvm-stress for crashes."""

from __future__ import annotations

import re
from random import Random
from tempfile import TemporaryDirectory

from .ir import Statement
from .kernels import Kernel
from .runners import LLVM, TRIPLE, call
from .wave import Target

# Stands in for Csmith's own header, which needs a C library.
PRELUDE = """
#include <limits.h>
#include <stdint.h>
#define FUNC_NAME(name) (safe_##name)
#define FUNC_NAME_TYPE(name) (safe_##name)
#define STATIC static
#define LOG_INDEX
#define LOG_EXEC
#define UNDEFINED(value) (value)
#define printf(...) 0
#define strcmp(...) 1
#define main csmith_main
#define platform_main_begin()
#define platform_main_end(...)
#define crc32_gentab()
#define transparent_crc(value, ...) (checksum = checksum * 0x100000001b3 + (uint64_t)(value))
#define fabs __builtin_fabs
#define fabsf __builtin_fabsf
#define ldexpf __builtin_ldexpf
#define ldexp __builtin_ldexp
#include <float.h>
#include <csmith/safe_math.h>
static uint64_t checksum;
"""
ENTRY = """
#ifdef __AMDGCN__
__attribute__((device_kernel))
#endif
void k{seed}(void *input, uint64_t *output, uint32_t a, uint64_t b) {{
    csmith_main();
    *output = checksum;
}}
"""


def csmith_kernel(seed: int, target: Target) -> Kernel:
    with TemporaryDirectory() as folder:  # Csmith leaves a file where it runs
        flags = f"--seed {seed} --no-argc --max-funcs 5".split()
        program = call("csmith", "env", "-C", folder, "csmith", *flags).decode()
    source = program.replace('#include "csmith.h"', PRELUDE) + ENTRY.format(seed=seed)
    raw = "-O1 -Xclang -disable-llvm-passes"  # unlike -O0, this leaves wavec free to inline
    level = Random(seed).choice(["-O0", raw, "-O1", "-O2", "-O3", "-Os"])
    wave = ["-mwavefrontsize64"] * (target.wave_size == 64)
    text = call(
        "csmith",
        LLVM / "clang",
        "-w",
        "-xc",
        "-",
        f"--target={TRIPLE}",
        f"-mcpu={target.gpu}",
        *wave,
        *level.split(),
        "-nogpulib",
        "-ffreestanding",
        "-fvisibility=hidden",
        "-idirafter",
        "/usr/include",
        "-S",
        "-emit-llvm",
        "-o",
        "-",
        given=source.encode(),
    ).decode()
    return Kernel(
        f"k{seed}",
        Statement([text]),
        1,
        (1, 1, 1),
        b"\0",
        8,
        host_source=source,
        run_flags=("--steps=20000000", "--stack=262144"),
    )


def stress_function(seed: int) -> Kernel:
    text = call(
        "stress",
        LLVM / "llvm-stress",
        f"-seed={seed}",
        f"-size={Random(seed).choice([30, 100, 300])}",
    ).decode()
    return Kernel(
        f"k{seed}", Statement([_with_private_allocas(text)]), 0, (1, 1, 1), b"", 0, needs_gpu=True
    )


def _with_private_allocas(text: str) -> str:
    return re.sub(
        r"(%\w+) = (alloca .*)",
        r"\1.slot = \2, addrspace(5)\n  \1 = addrspacecast ptr addrspace(5) \1.slot to ptr",
        text,
    )
