"""Matrix instructions, and accumulators that go around loops."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import dataclass

from .expressions import Variable
from .ir import FLOAT, I1, I32, I64, Type, Value, constant
from .statements import Place
from .wave import CDNA, WaveStatements

# Else llc drops the skip around a short branch, though a matrix instruction ignores exec.
RARELY = ', !prof !{!"branch_weights", i32 1, i32 2000}'
# name, the type of A and B, the type of C and D, GPUs
MFMAS = [
    ("f32.4x4x1f32", FLOAT, Type("float", 4), CDNA),
    ("f32.16x16x4f32", FLOAT, Type("float", 4), CDNA),
    ("f32.32x32x1f32", FLOAT, Type("float", 32), CDNA),
    ("f32.16x16x16f16", Type("half", 4), Type("float", 4), CDNA),
    ("f32.32x32x8f16", Type("half", 4), Type("float", 16), CDNA),
    ("f32.32x32x8bf16.1k", Type("i16", 4), Type("float", 16), CDNA),
    ("f64.16x16x4f64", Type("double"), Type("double", 4), CDNA),
    ("f64.4x4x4f64", Type("double"), Type("double"), CDNA),
    ("i32.16x16x4i8", I32, Type("i32", 16), CDNA),
    ("i32.16x16x32.i8", I64, Type("i32", 4), CDNA[1:]),
    ("f32.16x16x32.f16", Type("half", 8), Type("float", 4), CDNA[2:]),
    ("f32.32x32x16.bf16", Type("bfloat", 8), Type("float", 16), CDNA[2:]),
    ("i32.16x16x64.i8", Type("i32", 4), Type("i32", 4), CDNA[2:]),
]


@dataclass(frozen=True)
class Accumulator:
    variable: Variable
    half: int | None = None  # the one that a plain 16-bit WMMA defines on gfx11


class Matrices(WaveStatements):
    def accumulator_types(self) -> list[Type]:
        if self.target.generation >= 11:
            count = 256 // self.target.wave_size
            halves = Type("half", count * (2 if self.target.generation == 11 else 1))
            return [Type("float", count), Type("i32", count), halves, halves]
        return [result for _, _, result, gpus in MFMAS if self.target.gpu in gpus]

    def factor(self, kind: Type) -> Value:
        if kind.scalar == "i16":  # stands for bfloat
            return self.cast("bitcast", self.small_numbers(kind.of("bfloat")), kind)
        return self.small_numbers(kind)

    def mfma(self, addend: Value) -> Value:
        kind, zero = addend.type, constant(I32, 0)
        if self.target.gpu in CDNA[1:] and kind == Type("float", 4) and self.chance(0.2):
            a, b = self.factor(Type("half", 4)), self.factor(Type("half", 8))
            pattern = self.select(self.condition(), constant(I32, 0x44), constant(I32, 0xE9))
            name = "amdgcn.smfmac.f32.16x16x32.f16"
            return self.call(kind, name, a, b, addend, pattern, zero, zero)
        name, factor = self.random.choice(
            [row[:2] for row in MFMAS if row[2] == kind and self.target.gpu in row[3]]
        )
        factors = self.factor(factor), self.factor(factor)
        return self.call(kind, f"amdgcn.mfma.{name}", *factors, addend, zero, zero, zero)

    def wmma(self, addend: Value, half: int | None) -> Value:
        kind, is_gfx11 = addend.type, self.target.generation == 11
        count = 16 if is_gfx11 else 256 // self.target.wave_size
        if kind.scalar == "i32":
            factor = Type("i32", count // 4 * (count > 4))
            signs = [constant(I1, self.chance(0.5)) for _ in range(2)]
            operands = signs[0], self.leaf(factor), signs[1], self.leaf(factor), addend
            return self.call(kind, "amdgcn.wmma.i32.16x16x16.iu8", *operands, constant(I1, 0))
        name, choice = f"amdgcn.wmma.{kind.element.suffix}.16x16x16.f16", []
        if kind.scalar == "half":
            is_tied = is_gfx11 and half is None
            name += ".tied" * is_tied
            choice = [constant(I1, self.chance(0.5) if is_tied else half or 0)]
        factors = (self.factor(Type("half", count)) for _ in range(2))
        return self.call(kind, name, *factors, addend, *choice)

    def matrix(self, accumulators: list[Accumulator]) -> None:
        """Multiplies into one accumulator from another, or trades two."""
        target = self.random.choice(accumulators)
        kind = target.variable.type
        peers = [
            other
            for other in accumulators
            if (other.variable.type, other.half) == (kind, target.half)
        ]
        source = self.random.choice(peers) if self.chance(0.25) else target
        old = self.read(target.variable)
        addend = self.read(source.variable) if self.chance(0.95) else constant(kind, 0)
        is_mfma = self.target.generation == 9
        self.write(
            target.variable, self.mfma(addend) if is_mfma else self.wmma(addend, target.half)
        )
        if source != target and self.chance(0.5):
            self.write(source.variable, old)

    def defined_part(self, accumulator: Accumulator) -> Value:
        value = self.read(accumulator.variable)
        if accumulator.half is None:
            return value
        return self.shuffle(value, value, list(range(accumulator.half, value.type.count, 2)))

    def in_whole_waves(self) -> Value:
        """A small number that all lanes of a wave share, though it may look divergent."""
        item = self.call(I32, "amdgcn.workitem.id.x")
        wave = self.binary("lshr", item, self.target.wave_size.bit_length() - 1)
        start = self.uniform_argument if self.chance(0.4) else wave
        return self.binary("and", self.binary("add", start, self.random.randrange(4)), 3)

    def some_waves(self) -> Value:
        return self.compare("ult", self.in_whole_waves(), self.random.randint(1, 3))

    def disturb(self, accumulators: list[Accumulator], done: str, place: Place) -> None:
        chosen = self.random.choice(accumulators)
        match self.random.randrange(5):
            case 0:
                self.show(self.defined_part(chosen))
            case 1:
                with self.when(self.condition()):
                    self.write(chosen.variable, self.factor(chosen.variable.type))
            case 2:
                onward = self.name("onward")
                self.fork(self.some_waves(), onward, done)
                self.label(onward)
            case 3:
                with self.when(self.condition()):
                    self.show(self.defined_part(chosen))
            case _:
                self.block(Place(place.depth + 2, is_converged=False), 2)

    def matrix_loop(self, place: Place) -> None:
        """As in a GEMM. Waves may differ in trips and branches, and lanes between the products."""
        kind = self.random.choice(self.accumulator_types())
        is_plain = self.target.generation == 11 and kind.scalar == "half" and self.chance(0.9)
        accumulators = [
            Accumulator(
                self.new_variable(
                    self.factor(kind) if self.chance(0.5) else constant(kind, 0), is_uniform=False
                ),
                self.random.choice([0, 0, 1]) if is_plain else None,
            )
            for _ in range(self.random.choice([2, 2, 3, 4]))
        ]
        counter = self.new_variable(self.in_whole_waves(), is_uniform=False)
        head, done = self.name("head"), self.name("done")
        self.fork(self.some_waves(), head, done) if self.chance(0.3) else self.jump(head)
        self.label(head)
        for accumulator in self.random.sample(accumulators, len(accumulators)):
            is_skipped = self.chance(0.2)
            with (
                self.statement(),
                self.when(self.some_waves(), RARELY) if is_skipped else nullcontext(),
            ):
                self.matrix(accumulators if self.chance(0.15) else [accumulator])
            if self.chance(0.3):
                with self.statement():
                    self.disturb(accumulators, done, place)
        self.fork(self.count_down(counter), head, done)
        self.label(done)
        for accumulator in accumulators:
            with self.statement():
                self.show(self.defined_part(accumulator))
