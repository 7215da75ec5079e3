"""Expressions of LLVM's rarer intrinsics."""

from __future__ import annotations

from collections.abc import Callable

from .idioms import Idioms
from .ir import I32, I64, Type, Value, constant, float_bits


class Intrinsics(Idioms):
    def idioms(self, kind: Type) -> list[Callable[[Type, int], Value]]:
        rules = super().idioms(kind)
        if "intrinsics" not in self.features or self.llc_judges or self.chance(0.5):
            return rules
        if kind.count:
            rules += [self.rearranged]
        if not kind.is_float:
            return rules + [self.three_way, self.saturating_shift] * (kind.bits > 2)
        if kind.scalar == "bfloat" or kind.count:
            return rules
        return [*rules, self.taken_apart, self.remainder, self.float_reduction, self.power]

    def three_way(self, kind: Type, depth: int) -> Value:
        source = self.related_type(kind, is_float=False) or kind
        name = f"{self.random.choice('su')}cmp.{kind.suffix}.{source.suffix}"
        return self.call(kind, name, self.expression(source, depth), self.operand(source, depth))

    def saturating_shift(self, kind: Type, depth: int) -> Value:
        name = f"{self.random.choice('su')}shl.sat"
        return self.overloaded(name, self.narrowed(kind, depth), self.below(kind.bits, kind))

    def rearranged(self, kind: Type, depth: int) -> Value:
        double = Type(kind.scalar, 2 * kind.count)
        if kind.count > 4 or self.chance(0.3):
            return self.overloaded("vector.reverse", self.expression(kind, depth))
        first, second = (constant(I64, self.random.choice([0, kind.count])) for _ in range(2))
        parts = self.leaf(double), self.expression(kind, depth)
        whole = self.call(double, "vector.insert", *parts, first)
        return self.call(kind, "vector.extract", whole, second)

    def bounded(self, kind: Type, depth: int, exponent: int) -> Value:
        value = self.float_operand(kind, depth)
        fits = self.compare("olt", self.overloaded("fabs", value), float_bits(kind, exponent))
        return self.select(fits, value, constant(kind, float_bits(kind, 1, 3)))

    def taken_apart(self, kind: Type, depth: int) -> Value:
        if kind.bits > 16 and self.chance(0.3):
            name = self.random.choice(["lrint", "lround", "llrint", "llround"])
            return self.cast("sitofp", self.call(I64, name, self.bounded(kind, depth, 62)), kind)
        name, second = ("modf", kind) if kind.bits > 16 and self.chance(0.5) else ("frexp", I32)
        both = f"{{{kind}, {second}}}"
        pair = self.define(f"call {both} @llvm.{name}({self.bounded(kind, depth, 1024)})")
        index = self.random.randrange(2)
        part = self.value((kind, second)[index], f"extractvalue {both} {pair}, {index}")
        return self.cast("sitofp", part, kind)

    def remainder(self, kind: Type, depth: int) -> Value:
        return self.binary("frem", self.float_operand(kind, depth), self.float_operand(kind, 0))

    def power(self, kind: Type, _depth: int) -> Value:
        """Of 1, 2, 4 or 8, which is exact in any order."""
        base = self.cast("uitofp", self.binary("shl", constant(I32, 1), self.below(4)), kind)
        return self.call(kind, "powi", base, constant(I32, self.random.randint(-4, 5)))

    def float_reduction(self, kind: Type, depth: int) -> Value:
        vector = self.expression(Type(kind.scalar, self.random.choice([2, 3, 4])), min(depth, 1))
        name = self.random.choice(["fadd", "fmul", "fmaximum", "fminimum"])
        start = [self.leaf(kind)] if name in ("fadd", "fmul") else []
        return self.call(kind, f"vector.reduce.{name}", *start, vector)
