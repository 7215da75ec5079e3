"""Types, constants and a builder for LLVM's text."""

from __future__ import annotations

import struct
from dataclasses import dataclass, field
from functools import cache, lru_cache
from random import Random

FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}
FRACTION_BITS = {"half": 10, "bfloat": 7, "float": 23, "double": 52}


@cache
def _bits_of(scalar: str) -> int:
    return FLOAT_BITS.get(scalar) or int(scalar[1:])


@dataclass(frozen=True, slots=True)
class Type:
    scalar: str
    count: int = 0  # of a vector

    def __str__(self) -> str:
        return f"<{self.count} x {self.scalar}>" if self.count else self.scalar

    @property
    def is_float(self) -> bool:
        return self.scalar in FLOAT_BITS

    @property
    def bits(self) -> int:
        return _bits_of(self.scalar)

    @property
    def total_bits(self) -> int:
        return _bits_of(self.scalar) * (self.count or 1)

    @property
    def element(self) -> Type:
        return Type(self.scalar)

    @property
    def suffix(self) -> str:
        """As in the name of an overloaded intrinsic."""
        scalar = "bf16" if self.scalar == "bfloat" else f"{'if'[self.is_float]}{self.bits}"
        return f"v{self.count}{scalar}" if self.count else scalar

    def of(self, scalar: str) -> Type:
        return Type(scalar, self.count)

    def integers(self, bits: int = 0) -> Type:
        return self.of(f"i{bits or self.bits}")


I1, I8, I16, I32, I64 = (Type(f"i{bits}") for bits in (1, 8, 16, 32, 64))
FLOAT = Type("float")


@dataclass(slots=True)
class Value:
    type: Type
    text: str

    def __str__(self) -> str:
        return f"{self.type} {self.text}"


def _literal(kind: Type, bits: int) -> str:
    bits &= (1 << kind.bits) - 1
    if not kind.is_float:
        return str(bits - (bits >> kind.bits - 1 << kind.bits))
    if kind.scalar == "float":
        (bits,) = struct.unpack(
            "<Q", struct.pack("<d", *struct.unpack("<f", struct.pack("<I", bits)))
        )
    return {"half": f"0xH{bits:04X}", "bfloat": f"0xR{bits:04X}"}.get(kind.scalar, f"0x{bits:016X}")


@lru_cache(maxsize=4096)
def constant(kind: Type, *elements: int) -> Value:
    """Takes the bits of each element, or of one for all."""
    texts = [_literal(kind, bits) for bits in elements]
    if not kind.count:
        return Value(kind, texts[0])
    if len(texts) == 1:
        return Value(kind, f"splat ({kind.scalar} {texts[0]})")
    return Value(kind, "<" + ", ".join(f"{kind.scalar} {text}" for text in texts) + ">")


def float_bits(kind: Type, exponent: int, fraction: int = 0) -> int:
    """The bits of 2^exponent, or of the largest power of two if that overflows."""
    shift = FRACTION_BITS[kind.scalar]
    bias = (1 << kind.bits - shift - 2) - 1
    return max(0, min(exponent + bias, 2 * bias)) << shift | fraction


def infinity_bits(kind: Type) -> int:
    return (1 << kind.bits - 1) - (1 << FRACTION_BITS[kind.scalar])


def telling_bits(random: Random, kind: Type) -> int:
    """Bits that are likelier than random ones to sit on an edge. Never those of a NaN."""
    if kind.is_float:
        shift = FRACTION_BITS[kind.scalar]
        return random.getrandbits(1) << kind.bits - 1 | random.choice([
            0, 1, infinity_bits(kind), infinity_bits(kind) - 1, 1 << shift,
            float_bits(kind, 0), *[float_bits(kind, random.randint(-1, 2))] * 2,
            float_bits(kind, random.randint(-3, 8), random.getrandbits(3) << shift - 3),
            *[float_bits(kind, random.randint(-8, 8), random.getrandbits(shift))] * 4,
            random.randrange(infinity_bits(kind)),
        ])  # fmt: skip
    power = 1 << random.randrange(kind.bits)
    byte_mask = sum(0xFF << at for at in range(0, kind.bits, 8) if random.getrandbits(1))
    return random.choice([
        0, 1, -1, power, power - 1, -power, power + 1, 1 << kind.bits - 1, (1 << kind.bits - 1) - 1,
        byte_mask, random.randint(-17, 65), random.randint(2, 12), random.randrange(power),
        random.getrandbits(kind.bits), random.getrandbits(kind.bits),
    ]) % (1 << kind.bits)  # fmt: skip


@dataclass
class Statement:
    """Lines, and statements within. The program stays well defined without any one of them."""

    parts: list[str | Statement] = field(default_factory=list)

    def lines(self) -> list[str]:
        return [
            line
            for part in self.parts
            for line in ([part] if isinstance(part, str) else part.lines())
        ]


class Builder:
    """Appends instructions to the current statement. Intrinsics need no declarations."""

    def __init__(self) -> None:
        self.current = Statement()
        self._names = 0

    def name(self, stem: str = "v") -> str:
        self._names += 1
        return f"%{stem}{self._names}"

    def line(self, text: str) -> None:
        self.current.parts.append("  " + text)

    def label(self, name: str) -> None:
        self.current.parts.append(name[1:] + ":")

    def define(self, text: str) -> str:
        name = self.name()
        self.current.parts.append(f"  {name} = {text}")
        return name

    def value(self, kind: Type, text: str) -> Value:
        return Value(kind, self.define(text))

    def binary(self, operation: str, left: Value, right: Value | int) -> Value:
        other = constant(left.type, right) if isinstance(right, int) else right
        return self.value(left.type, f"{operation} {left}, {other.text}")

    def compare(self, relation: str, left: Value, right: Value | int) -> Value:
        operation = "fcmp" if left.type.is_float else "icmp"
        return Value(left.type.of("i1"), self.binary(f"{operation} {relation}", left, right).text)

    def select(self, condition: Value, chosen: Value, otherwise: Value) -> Value:
        return self.value(chosen.type, f"select {condition}, {chosen}, {otherwise}")

    def cast(self, operation: str, source: Value, kind: Type) -> Value:
        return (
            source if source.type == kind else self.value(kind, f"{operation} {source} to {kind}")
        )

    def resize(self, source: Value, kind: Type, extension: str = "zext") -> Value:
        return self.cast("trunc" if source.type.bits > kind.bits else extension, source, kind)

    def call(self, kind: Type, name: str, *arguments: Value) -> Value:
        return self.value(kind, f"call {kind} @llvm.{name}({', '.join(map(str, arguments))})")

    def overloaded(self, name: str, *arguments: Value) -> Value:
        return self.call(arguments[0].type, f"{name}.{arguments[0].type.suffix}", *arguments)

    def without_nans(self, number: Value) -> Value:
        """A NaN's sign and payload are the target's choice, so its bits must never be seen."""
        stand_in = constant(number.type, float_bits(number.type, 0, 5))
        return self.select(self.compare("uno", number, number), stand_in, number)

    def to_bits(self, value: Value) -> Value:
        return (
            self.cast("bitcast", self.without_nans(value), value.type.integers())
            if value.type.is_float
            else value
        )

    def from_bits(self, bits: Value, kind: Type) -> Value:
        value = self.cast("bitcast", bits, kind)
        return self.without_nans(value) if kind.is_float else value
