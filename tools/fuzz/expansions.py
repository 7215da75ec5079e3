"""Operations that take several instructions: on all operands to 16 bits, on telling ones above."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product
from random import Random

from .ir import (
    FLOAT,
    FLOAT_BITS,
    FRACTION_BITS,
    I1,
    I8,
    I32,
    I64,
    Builder,
    Statement,
    Type,
    Value,
    constant,
    float_bits,
    infinity_bits,
    telling_bits,
)
from .kernels import Kernel
from .wave import GPUS

LANES = 64
TABLE_ROWS = 1 << 13
SLOTS = 1 << 16
SLICES = 256  # of all pairs of 16-bit operands; each has every divisor
FNUZ_GPUS = ("gfx942",)  # their 8-bit floats have another bias, and no -0
WIDE = Type("i128")
LOOP = """
define amdgpu_kernel void @{name}(ptr addrspace(1) noalias readonly %in,
                                  ptr addrspace(1) noalias %out, i32 %a, i64 %b) {{
entry:
  br label %loop
loop:
  %trip = phi i32 [0, %entry], [%next, %latch]
{body}
  br label %latch
latch:
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, {trips}
  br i1 %more, label %loop, label %end
end:
  ret void
}}"""


@dataclass(frozen=True)
class Expansion:
    operation: str
    source: Type
    result: Type
    known_bits: int = 0  # the operands are extended from so many
    gpus: tuple[str, ...] = GPUS

    @property
    def bits(self) -> int:
        return self.known_bits or self.source.bits

    @property
    def arity(self) -> int:
        return 2 if self.operation[1:] in ("div", "rem") else 1


def _families() -> list[list[Expansion]]:
    floats = [Type(name) for name in FLOAT_BITS]
    integers = [Type(f"i{bits}") for bits in (8, 16, 32, 64, 128)]
    widths = (
        [(kind, 0) for kind in integers]
        + [(I32, bits) for bits in (8, 16, 22, 23, 24, 25, 31)]
        + [(I64, bits) for bits in (23, 24, 31, 32, 33)]
    )
    families = [
        [Expansion(name, kind, kind, bits) for name in ("udiv", "urem", "sdiv", "srem")]
        for kind, bits in widths
    ]
    for real in floats:
        families.append(
            [
                Expansion(name, real, real)
                for name in ("fdiv", "sqrt", "round", "roundeven", "floor", "ceil", "trunc")
            ]
        )
        families.append(
            [
                Expansion("fptrunc" if other.bits < real.bits else "fpext", real, other)
                for other in floats
                if other.bits != real.bits
            ]
        )
        for whole in integers:
            # LLVM goes to bfloat by way of float, which rounds twice.
            names = ["sitofp", "uitofp"] * (real.scalar != "bfloat" or whole.bits <= 16)
            families.append(
                [Expansion(name, whole, real) for name in names]
                + [
                    Expansion(name, real, whole)
                    for name in ("fptosi", "fptoui", "fptosi.sat", "fptoui.sat")
                ]
            )
    for gpus in (FNUZ_GPUS, ("gfx950", "gfx1201")):
        ends = [(Type("half"), I8), (Type("bfloat"), I8), (FLOAT, I8), (I8, FLOAT)]
        families.append(
            [Expansion(form, *pair, gpus=gpus) for form in ("fp8", "bf8") for pair in ends]
        )
    return families


EXPANSIONS = _families()
PAIRS = [
    [expansion for expansion in family if expansion.arity == 2]
    for family in EXPANSIONS
    if family[0].arity == 2 and family[0].bits == 16
]


def _near_tie(random: Random, bits: int) -> int:
    """Random bits that end in a half, or just beside one, at some place."""
    place = random.randrange(1, bits)
    return (random.getrandbits(bits) >> place << place | 1 << place - 1) + random.randint(-1, 1)


def _operand(random: Random, kind: Type) -> int:
    if random.random() < 0.4:
        return telling_bits(random, kind)
    if not kind.is_float:
        return (
            _near_tie(random, random.randint(2, kind.bits))
            * random.choice([1, -1])
            % (1 << kind.bits)
        )
    fraction = _near_tie(random, FRACTION_BITS[kind.scalar]) % (1 << FRACTION_BITS[kind.scalar])
    anywhere = random.randrange(infinity_bits(kind))
    exponent = random.choice(
        [random.randint(-150, 130), random.randint(-26, 66), random.randint(-18, 16)]
    )
    return random.getrandbits(1) << kind.bits - 1 | random.choice(
        [anywhere, float_bits(kind, exponent, fraction)]
    )


def _table(random: Random, expansion: Expansion) -> bytes:
    kind = Type(f"i{expansion.known_bits}") if expansion.known_bits else expansion.source
    words = []
    for _ in range(TABLE_ROWS):
        left, right = _operand(random, kind), _operand(random, kind)
        if expansion.arity == 2 and not kind.is_float and right and random.random() < 0.5:
            most = ((1 << kind.bits - random.getrandbits(1)) - 1) // right
            left = (
                random.choice([most, random.randint(0, most)]) * right - random.getrandbits(1)
            ) % (1 << kind.bits)
        words += [left, right]
    return b"".join(word.to_bytes(16, "little") for word in words)


def _convert_8_bits(builder: Builder, expansion: Expansion, operand: Value) -> Value:
    """Clamps first, as users do: the manuals leave overflow to a mode bit."""
    form, zero = expansion.operation, constant(I32, 0)
    if operand.type == I8:
        return builder.call(FLOAT, f"amdgcn.cvt.f32.{form}", builder.resize(operand, I32), zero)
    largest = 57344 if form == "bf8" else 240 if expansion.gpus == FNUZ_GPUS else 448
    limit = builder.cast("uitofp", constant(I32, largest), FLOAT)
    number = builder.without_nans(builder.cast("fpext", operand, FLOAT))
    fits = builder.compare("ole", builder.overloaded("fabs", number), limit)
    number = builder.select(fits, number, builder.overloaded("copysign", limit, number))
    name = f"amdgcn.cvt.pk.{form}.f32"
    return builder.resize(builder.call(I32, name, number, number, zero, constant(I1, 0)), I8)


def _apply(builder: Builder, expansion: Expansion, operands: list[Value]) -> Value:
    operation, result, first = expansion.operation, expansion.result, operands[0]
    if operation in ("fp8", "bf8"):
        return _convert_8_bits(builder, expansion, first)
    if operation == "fdiv":
        return builder.binary(operation, *operands)
    if expansion.arity == 2:
        overflows = builder.binary(
            "and",
            builder.compare("eq", first, 1 << result.bits - 1),
            builder.compare("eq", operands[1], -1),
        )
        is_bad = builder.binary("or", builder.compare("eq", operands[1], 0), overflows)
        return builder.binary(
            operation, first, builder.select(is_bad, constant(result, 1), operands[1])
        )
    if operation.endswith(".sat"):
        return builder.call(result, f"{operation}.{result.suffix}.{first.type.suffix}", first)
    if operation in ("fptosi", "fptoui"):
        size = builder.overloaded("fabs", first)
        fits = builder.compare(
            "olt", size, float_bits(first.type, result.bits - (operation == "fptosi"))
        )
        return builder.select(
            fits,
            builder.cast(operation, first if operation == "fptosi" else size, result),
            constant(result, 0),
        )
    return (
        builder.overloaded(operation, first)
        if first.type == result
        else builder.cast(operation, first, result)
    )


def _operands(
    builder: Builder, expansion: Expansion, number: Value, is_exhaustive: bool
) -> list[Value]:
    bits = expansion.bits
    row = builder.define(f"getelementptr [2 x i128], ptr addrspace(1) %in, {number}")
    operands = []
    for index in range(expansion.arity):
        if is_exhaustive:
            raw = builder.binary("lshr", number, index * bits)
        else:
            place = builder.define(f"getelementptr i128, ptr addrspace(1) {row}, i32 {index}")
            raw = builder.value(WIDE, f"load i128, ptr addrspace(1) {place}, align 16")
        extension = "sext" if expansion.operation[0] == "s" else "zext"
        extended = builder.resize(
            builder.resize(raw, Type(f"i{bits}")), expansion.source.integers(), extension
        )
        operands.append(builder.cast("bitcast", extended, expansion.source))
    return operands


def _kernel(
    name: str, expansion: Expansion, table: bytes, is_uniform: bool, pair_slice: int | None
) -> Kernel:
    """Each trip adds one result to its slot. A uniform kernel takes the scalar path, if any."""
    bits, lanes = expansion.bits * expansion.arity, 1 if is_uniform else LANES
    is_exhaustive = pair_slice is not None or bits <= (8 if is_uniform else 16)
    cases = (1 << bits) // (1 if pair_slice is None else SLICES) if is_exhaustive else TABLE_ROWS
    builder, trip = Builder(), Value(I32, "%trip")
    number = (
        trip
        if is_uniform
        else builder.binary(
            "add", builder.binary("mul", trip, LANES), builder.call(I32, "amdgcn.workitem.id.x")
        )
    )
    case = number
    if pair_slice is not None:
        case = builder.binary("add", builder.binary("mul", number, SLICES), pair_slice)
    operands = _operands(builder, expansion, case, is_exhaustive)
    result = builder.to_bits(_apply(builder, expansion, operands))
    index = builder.binary("and", number, SLOTS - 1)
    slot = builder.define(f"getelementptr {result.type}, ptr addrspace(1) %out, {index}")
    earlier = builder.value(result.type, f"load {result.type}, ptr addrspace(1) {slot}")
    total = builder.binary("add", builder.binary("mul", earlier, 3), result)
    builder.line(f"store {total}, ptr addrspace(1) {slot}")
    body = "\n".join(builder.current.lines())
    program = Statement([LOOP.format(name=name, body=body, trips=cases // lanes)])
    return Kernel(
        name,
        program,
        1,
        (lanes, 1, 1),
        table,
        min(cases, SLOTS) * result.type.bits // 8,
        scalars=(int(expansion.gpus == FNUZ_GPUS), 0),  # for host.c
        run_flags=("--steps=100000000000",),
    )


def expansion_kernels(family: list[Expansion], seed: int, pair_slice: int | None) -> list[Kernel]:
    random = Random(seed)
    tables = {expansion.source: expansion for expansion in family}
    inputs = {source: _table(random, expansion) for source, expansion in tables.items()}
    kernels: list[Kernel] = []
    for expansion in family:
        uses_reciprocal = not expansion.source.is_float and expansion.arity == 2
        for is_uniform, is_worst in product(
            [False, True] if pair_slice is None else [False], range(1 + uses_reciprocal)
        ):
            name, table = f"k{seed}.{len(kernels)}", inputs[expansion.source]
            kernels.append(_kernel(name, expansion, table, is_uniform, pair_slice))
            kernels[-1].run_flags += ("--worst-approximations",) * is_worst
    return kernels
