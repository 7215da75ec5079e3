"""Judges kernels, and shrinks those that fail."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from .ir import Statement
from .kernels import Kernel
from .runners import (
    LLVM,
    Bench,
    Failure,
    Module,
    PlainModule,
    Setting,
    call,
    compare,
    run_arguments,
)

# Where LLVM fails or contradicts itself, a kernel has no known right result.
NO_VERDICT = ("opt", "llc", "host", "reference")


@dataclass
class Finding:
    kernel: Kernel
    setting: Setting
    failure: Failure


@dataclass
class Trial:
    bench: Bench
    tests_llc: bool = False  # run llc's code in place of wavec's, which tests the simulator
    overruled: int = 0  # kernels whose quick reference failed, or differed from the plain one

    def by_llc(self, module: Module, setting: Setting, level: str = "-O2") -> list[bytes]:
        code = self.bench.compile_by_llc(self.bench.prepare(module, setting.passes), setting, level)
        return [self.bench.simulate(code, kernel) for kernel in module.kernels]

    def expect(self, module: Module, setting: Setting, level: str = "-O2") -> list[bytes]:
        if not module.kernels[0].needs_gpu:
            return self.bench.run_on_host(module)
        try:
            return self.by_llc(module, setting, level)
        except Failure as failure:
            raise Failure("llc", failure.detail) from None

    def expect_plainly(self, kernel: Kernel, setting: Setting, got: bytes) -> bytes:
        """The reference that decides. It is too slow for every kernel, and empty if LLVM fails.
        llc has a few faults at -O0 alone, so -O1 is asked too."""
        module, results = PlainModule([kernel]), []
        for level in ["-O0", *["-O1"] * kernel.needs_gpu]:
            with suppress(Failure):
                results += self.expect(module, setting, level)
            if got in results:
                return got
        return results[0] if results else b""

    def results(self, module: Module, setting: Setting) -> list[bytes]:
        if self.tests_llc:
            return self.by_llc(module, setting)
        code = self.bench.compile(self.bench.prepare(module, setting.passes), setting)
        return [self.bench.simulate(code, kernel) for kernel in module.kernels]

    def judge(self, kernel: Kernel, setting: Setting, expected: bytes = b"") -> Failure | None:
        module = Module([kernel])
        try:
            (got,) = self.results(module, setting)
            expected = expected or self.expect_plainly(kernel, setting, got)
            compare(got, expected or self.expect(module, setting)[0])
        except Failure as failure:
            return failure
        return None

    def second_opinion(self, finding: Finding) -> Finding:
        """wavec's input has been through `opt` or clang, which the reference has not."""
        kernel, setting, failure = finding.kernel, finding.setting, finding.failure
        if failure.stage == "result" and not self.tests_llc and self.changed_by_opt(finding):
            finding.failure = Failure("reference", "LLVM too gives this result, after opt")
        if "race in LDS" in failure.detail and self.races_by_opt(finding):
            finding.failure = Failure("reference", "opt loads from LDS ahead of a branch")
        if "has not ended" in failure.detail and kernel.host_source:
            try:
                self.by_llc(Module([kernel]), setting)
            except Failure as theirs:
                finding.failure = Failure("llc", theirs.detail)
        return finding

    def changed_by_opt(self, finding: Finding) -> bool:
        module, setting = Module([finding.kernel]), finding.setting
        if setting.passes == "mem2reg":
            return False
        with suppress(Failure):
            got = self.results(module, setting)
            with suppress(Failure):
                if got == self.bench.run_on_host(module, setting.passes):
                    return True
            return got == self.by_llc(module, setting)
        return False

    def races_by_opt(self, finding: Finding) -> bool:
        """Whether the result is right all the same, and the kernel as written has no race."""
        kernel, setting = finding.kernel, finding.setting
        lenient = replace(kernel, run_flags=(*kernel.run_flags, "--allow-races"))
        return not self.judge(lenient, setting) and not self.judge(
            kernel, replace(setting, passes="mem2reg")
        )

    def examine(self, kernels: list[Kernel], settings: list[Setting]) -> Iterator[Finding]:
        """Tries the module whole. It is split where LLVM or wavec fails."""
        module = Module(kernels)
        try:
            module.after(settings[0].passes)
            expected = self.expect(module, settings[0])
        except Failure:
            if len(kernels) > 1:
                for kernel in kernels:
                    yield from self.examine([kernel], settings)
                return
            expected = [b""]
        for setting in settings:
            yield from map(self.second_opinion, self.faults(module, setting, expected))

    def faults(self, module: Module, setting: Setting, expected: list[bytes]) -> list[Finding]:
        """Where a result differs from the quick reference, `expected` gets the plain one's."""
        whole: Failure | None = None
        try:
            results = self.results(module, setting)
        except Failure as failure:
            whole, results = failure, [b""] * len(expected)
        for index, kernel in enumerate(module.kernels):
            if results[index] and results[index] != expected[index]:
                plain = self.expect_plainly(kernel, setting, results[index]) or expected[index]
                self.overruled += plain != expected[index]
                expected[index] = plain
        suspects = [
            (kernel, want)
            for kernel, got, want in zip(module.kernels, results, expected, strict=True)
            if whole or got != want
        ]
        found = [
            Finding(kernel, setting, fault)
            for kernel, want in suspects
            if (fault := self.judge(kernel, setting, want))
        ]
        if suspects and not found:
            detail = whole.detail if whole else "wrong value"
            return [Finding(suspects[0][0], setting, Failure("only in its module", detail))]
        return found

    def reduce(self, finding: Finding) -> None:
        """Drops flags and statements while the same kind of failure stays."""

        def still_fails(setting: Setting | None = None) -> bool:
            failure = self.judge(finding.kernel, setting or finding.setting)
            if not failure or failure.kind != finding.failure.kind:
                return False
            finding.failure, finding.setting = failure, setting or finding.setting
            return True

        may_tidy = finding.failure.stage not in NO_VERDICT  # the reference saw the untidy kernel
        finding.failure = self.judge(finding.kernel, finding.setting) or finding.failure
        target = finding.setting.target
        still_fails(Setting(target, "mem2reg,adce", finding.setting.flags))
        for flag in finding.setting.flags:
            still_fails(
                Setting(
                    target,
                    finding.setting.passes,
                    tuple(other for other in finding.setting.flags if other != flag),
                )
            )
        if still_fails():
            for part in finding.kernel.program.parts:
                if isinstance(part, Statement):
                    _prune(part, still_fails)
            tidy = "function(sroa,instsimplify,simplifycfg,adce),globaldce"
            for passes in ("function(mem2reg,adce),globaldce", tidy, f"globalopt,{tidy}")[
                : 3 if may_tidy else 1
            ]:
                still_fails(Setting(target, passes, finding.setting.flags))

    def save(self, finding: Finding, folder: Path) -> Path:
        """Writes the kernel with the commands that show the failure at its top."""
        kernel, setting = finding.kernel, finding.setting
        path = folder / f"{kernel.name}.{setting.target.gpu}.ll"
        code, input_file = path.with_suffix(".hsaco"), path.with_suffix(".in")
        input_file.write_bytes(kernel.input)
        commands = [
            ["wavec", *setting.wavec_flags, str(path), "-o", str(code)],
            ["wavec", "run", str(code), *run_arguments(kernel, input_file)],
        ]
        notes = [*finding.failure.detail.splitlines()[:8], *map(shlex.join, commands)]
        text = (
            kernel.text()
            if finding.failure.stage == "opt"
            else Module([kernel]).after(setting.passes, as_text=True).decode()
        )
        path.write_text("".join(f"; {note}\n" for note in notes) + text)
        return path

    def shrink_file(self, finding: Finding, path: Path) -> None:
        """llvm-reduce may bring in undefined behaviour, so it serves only failures to compile."""
        setting, test = finding.setting, self.bench.folder / "test.sh"
        words = max(finding.failure.kind.partition(": ")[2].split("_"), key=len)
        command = [str(self.bench.wavec.resolve()), *setting.wavec_flags, "-o", "/dev/null"]
        is_silent = finding.failure.detail.startswith("exit status")
        verdict = "; test $? -gt 1" if is_silent else f" 2>&1 | grep -qF -- {shlex.quote(words)}"
        test.write_text(f'#!/bin/sh\n{shlex.join(command)} "$1"{verdict}\n')
        test.chmod(0o755)
        notes = "".join(
            takewhile(
                lambda line: not line.startswith("; ModuleID"),
                path.read_text().splitlines(keepends=True),
            )
        )
        with suppress(Failure):
            call(
                "reduce",
                LLVM / "llvm-reduce",
                f"--test={test}",
                "--max-pass-iterations=2",
                path,
                "-o",
                path,
            )
            path.write_text(notes + path.read_text())


def _prune(statement: Statement, still_fails: Callable[[], bool]) -> None:
    """Removes runs of inner statements, long runs first, then looks inside those that remain."""
    size = len(statement.parts)
    while size:
        inner = [part for part in statement.parts if isinstance(part, Statement)]
        size = min(size, len(inner))
        for end in range(len(inner), 0, -max(size, 1)):
            before, dropped = (
                statement.parts,
                {id(part) for part in inner[max(end - size, 0) : end]},
            )
            statement.parts = [part for part in before if id(part) not in dropped]
            if not still_fails():
                statement.parts = before
        size //= 2
    for part in [part for part in statement.parts if isinstance(part, Statement)]:
        whole = part.parts
        part.parts = [inner for inner in whole if isinstance(inner, Statement)]
        if not part.parts or not still_fails():  # without the branch or loop around them
            part.parts = whole
        _prune(part, still_fails)
