"""Finds the tests that have RUN lines, and puts wavec and LLVM 22 on their PATH."""

import os
from pathlib import Path

import lit.formats

tests = Path(__file__).resolve().parent
build = Path(lit_config.params.get("build", tests.parent / "build")).resolve()
llvm = lit_config.params.get("llvm", "/usr/lib/llvm-22/bin")

config.name = "wavec"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".s", ".mir", ".test"]
config.excludes = ["Inputs"]
if lit_config.params.get("sanitize", "OFF") == "ON":
    # It starts wavec thousands of times, which takes minutes with a sanitizer's start-up.
    config.excludes.append("intrinsics.test")
    config.excludes.append("limits")  # A sanitizer needs more addresses than the cap allows.
config.test_source_root = str(tests)
config.test_exec_root = str(build / "lit")
config.environment["PATH"] = os.pathsep.join([str(build), llvm, os.environ["PATH"]])
config.substitutions.append(("%build", str(build)))
config.substitutions.append(("%root", str(tests.parent)))
