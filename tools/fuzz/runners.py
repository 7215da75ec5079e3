"""Compiles and runs kernels: by wavec or llc for the simulator, and by clang for the host."""

from __future__ import annotations

import os
import re
import subprocess
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from .kernels import Kernel
from .wave import Target

LLVM = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin"))
TRIPLE = "amdgcn-amd-amdhsa"
TIME_LIMIT, LLC_TIME_LIMIT = 120, 20  # llc hangs now and then
# The second makes invalid casts of i33 and the like.
OPT_FLAGS = ["-amdgpu-attributor-enable=0", "-disable-promote-alloca-to-vector"]
# Out of line, as x86's back end takes the sign of a negated bfloat's bits for known.
BITS_OF_BFLOAT = b"""
define internal i16 @bits_of_bfloat(bfloat %number) noinline {
  %bits = bitcast bfloat %number to i16
  ret i16 %bits
}"""
SCALAR_COMPARISON = re.compile(rb"(?m)(%v[\w.]+) = (fcmp [^<\n]*)$")
HOST_WORDS = [
    (re.compile(word), replacement)
    for word, replacement in [
        (rb", addrspace\(5\)", b""),
        (rb" addrspace\(\d\)", b""),
        (rb"addrspacecast", b"bitcast"),
        (rb"amdgpu_kernel", b""),
        (rb" inreg", b""),
        (rb'syncscope\("[\w-]+"\)', b""),
        (rb"\ntarget .*", b""),
        (rb"  %ballast.*", b""),
        (rb"(tail )?call void asm .*", b""),
        (rb"bitcast (bfloat \S+) to i16", rb"call i16 @bits_of_bfloat(\1)"),
        # x86's back end gives two users of a frozen vector different bits for an undefined lane.
        (rb"\b(undef|poison)\b", b"zeroinitializer"),
        (rb" immarg", b""),
        (rb"(tail )?call void @llvm\.amdgcn\.(sched|s\.setprio|wave\.barrier).*", b""),
        (rb"@llvm\.amdgcn\.", b"@host."),
    ]
]


class Failure(Exception):
    """A tool failed, or gave the wrong result."""

    def __init__(self, stage: str, detail: str) -> None:
        super().__init__(stage, detail)
        self.stage, self.detail = stage, detail

    @property
    def kind(self) -> str:
        """What failures with one cause have in common."""
        message = self.detail.partition("\n")[0].rpartition("error: ")[2]
        message = re.sub(r"^in function \S+ |(block \d+: [^:]*):.*", r"\1", message)
        return (
            f"{self.stage}: "
            + re.sub(r"'?k\d+[\w.]*'?|%?\b[sva]?(0x[\da-f]+|-?\d+)\b", "_", message)[:90]
        )


def call(stage: str, *command: object, given: bytes = b"") -> bytes:
    try:
        done = subprocess.run(
            [str(word) for word in command],
            input=given,
            capture_output=True,
            timeout=LLC_TIME_LIMIT if stage == "llc" else TIME_LIMIT,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Failure(stage, "no answer in time") from None
    if done.returncode:
        message = (done.stderr or done.stdout).decode(errors="replace").strip()
        message = message[message.rfind("\n", 0, max(message.find("error: "), 0)) + 1 :]
        raise Failure(stage, message or f"exit status {done.returncode}")
    return done.stdout


@dataclass(frozen=True)
class Setting:
    """One way to compile a module."""

    target: Target
    passes: str = "mem2reg"  # what `opt` does first
    flags: tuple[str, ...] = ()  # wavec's own

    @property
    def target_flags(self) -> list[str]:
        is_wide = self.target.generation > 9 and self.target.wave_size == 64
        return [f"-mcpu={self.target.gpu}", *["-mattr=+wavefrontsize64"] * is_wide]

    @property
    def wavec_flags(self) -> list[str]:
        return ["--verify", *self.target_flags, *self.flags]


@dataclass
class Module:
    """Kernels that are compiled together. They must not change while it is in use."""

    kernels: list[Kernel]
    _forms: dict[tuple[str, ...], bytes] = field(default_factory=dict)

    def text(self) -> str:
        return "".join(kernel.text() for kernel in self.kernels)

    def after(self, passes: str, as_text: bool = False) -> bytes:
        """The host's share is text, so the other pipelines try wavec's reader of bitcode."""
        flags = (f"-passes={passes}", *["-S"] * (as_text or passes == "mem2reg"))
        if flags not in self._forms:
            command = [LLVM / "opt", f"-mtriple={TRIPLE}", *OPT_FLAGS, *flags]
            self._forms[flags] = call("opt", *command, given=self.text().encode())
        return self._forms[flags]

    def for_host(self, passes: str) -> bytes:
        """Without the GPU's words. host.c stands in for its intrinsics."""
        text = self.after(passes, as_text=True)
        for word, replacement in HOST_WORDS:
            text = word.sub(replacement, text)
        return text + BITS_OF_BFLOAT


class PlainModule(Module):
    """Each operation is scalar, and alone in its block. LLVM's back ends look at one block at a
    time, so they find nothing to fold, and folds are where nearly all of their faults lie."""

    def text(self) -> str:
        text = super().text().replace("alwaysinline", "noinline")  # inlining joins blocks
        return re.sub(r"(?m)^  %(v\d+) = .*", r"\g<0>\n  br label %\1.end\n\1.end:", text)

    def after(self, passes: str, as_text: bool = False) -> bytes:
        """One fold does look across blocks: that of a comparison and a select into a maximum."""
        text = super().after(f"{passes},scalarizer,lcssa", as_text=True)
        return SCALAR_COMPARISON.sub(rb"\1.raw = \2\n  \1 = freeze i1 \1.raw", text)


def run_arguments(kernel: Kernel, input_file: Path) -> list[str]:
    return [
        *kernel.run_flags,
        "--kernel",
        kernel.name,
        "--groups",
        str(kernel.groups),
        "--block",
        ",".join(map(str, kernel.block)),
        f"buf:{input_file}",
        f"zeros:u8:{kernel.output_size}",
        f"u32:{kernel.scalars[0]}",
        f"u64:{kernel.scalars[1]}",
    ]


@dataclass(frozen=True)
class Bench:
    """The programs, and a folder of one's own for their files."""

    wavec: Path
    host: Path
    folder: Path

    def prepare(self, module: Module, passes: str) -> Path:
        path = self.folder / ("plain" if isinstance(module, PlainModule) else "module")
        path.write_bytes(module.after(passes))
        return path

    def compile(self, module: Path, setting: Setting) -> Path:
        code = self.folder / "wavec.hsaco"
        call("compile", self.wavec, *setting.wavec_flags, module, "-o", code)
        findings = call("check", self.wavec, "check", code).decode()
        if hazard := re.search(r"warning: (?!.*never).*", findings):
            raise Failure("check", hazard[0])
        return code

    def compile_by_llc(self, module: Path, setting: Setting, level: str) -> Path:
        code = self.folder / f"llc{level}.o"
        call("llc", LLVM / "llc", *setting.target_flags, level, "-filetype=obj", module, "-o", code)
        return code

    def simulate(self, code: Path, kernel: Kernel) -> bytes:
        if not kernel.groups:
            return b"compiled"
        input_file = self.folder / "input.bin"
        input_file.write_bytes(kernel.input)
        call(
            "run", self.wavec, "run", code, "--out", self.folder, *run_arguments(kernel, input_file)
        )
        return (self.folder / "arg1.bin").read_bytes()

    def run_on_host(self, module: Module, passes: str = "mem2reg") -> list[bytes]:
        kernels, library = module.kernels, self.folder / "host.so"
        source = kernels[0].host_source.encode()
        flags = "-w -O0 -shared -fPIC -fuse-ld=lld --rtlib=compiler-rt"
        flags += f" -x{'c' if source else 'ir'} - -lm"
        text = source or module.for_host(passes)
        call("host", LLVM / "clang", *flags.split(), "-o", library, given=text)
        launches = [
            word
            for kernel in kernels
            for word in (
                *(kernel.name, kernel.groups, *kernel.block, *kernel.scalars),
                *(len(kernel.input), kernel.output_size),
            )
        ]
        inputs = b"".join(kernel.input for kernel in kernels)
        outputs = BytesIO(call("host", self.host, library, *launches, given=inputs))
        return [outputs.read(kernel.output_size) for kernel in kernels]


def build_host(folder: Path) -> Path:
    call(
        "host",
        LLVM / "clang",
        "-O1",
        "-rdynamic",
        Path(__file__).with_name("host.c"),
        "-lm",
        "-o",
        folder / "host",
    )
    return folder / "host"


def compare(got: bytes, expected: bytes) -> None:
    if got != expected:
        at = (
            next(
                index
                for index, pair in enumerate(zip(got, expected, strict=True))
                if pair[0] != pair[1]
            )
            & ~7
        )
        words = (int.from_bytes(data[at : at + 8], "little") for data in (got, expected))
        raise Failure(
            "result", "wrong value\nthe 8 bytes at {} are {:#018x}, not {:#018x}".format(at, *words)
        )
