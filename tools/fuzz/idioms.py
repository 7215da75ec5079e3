"""Shapes that one instruction can cover, and near misses. Chance alone seldom builds them."""

from __future__ import annotations

from collections.abc import Callable

from .expressions import Expressions
from .ir import FLOAT, I1, I8, I16, I32, I64, Type, Value, constant, float_bits, infinity_bits

HALF = Type("half")


class Idioms(Expressions):
    def idioms(self, kind: Type) -> list[Callable[[Type, int], Value]]:
        rules: list[Callable[[Type, int], Value]] = []
        if kind in (FLOAT, HALF) and "half" in self.features:
            rules += [self.mixed_precision] * 3
        if kind.is_float and kind.scalar != "bfloat":
            rules += [self.rough_quotient] * ("division" in self.features)
        if kind == FLOAT:
            rules += [self.fraction, self.byte_as_float]
        if kind == I32 and "intrinsics" in self.features:
            rules += [self.found_bit]
        if kind.bits <= 16 and 32 % kind.total_bits == 0 and kind.bits > 1:
            rules += [self.part_of_word] * 2
        if kind in (I32, I64):
            rules += [self.packed, self.almost_narrow, self.dot_product, self.on_parts]
        if not kind.is_float and kind.bits > 1:
            rules += [self.clamped, self.three_operands]
        if not kind.count and self.chance(0.3):
            rules += [self.table]
        return rules

    def part_of_word(self, kind: Type, _depth: int = 0) -> Value:
        """A half or a byte from anywhere in a register. Floats come from a real pair."""
        count = 32 // kind.total_bits
        index = self.random.randrange(count)
        if not kind.count and (kind.is_float or self.chance(0.3)):
            whole = self.from_bits(self.leaf(I32), Type(kind.scalar, count))
            whole = self.binary("fadd", whole, whole) if kind.is_float else whole
            return self.value(kind, f"extractelement {whole}, i32 {index}")
        bits = self.binary("lshr", self.leaf(I32), index * kind.total_bits)
        return self.from_bits(self.resize(bits, Type(f"i{kind.total_bits}")), kind)

    def widened_part(self, kind: Type, part: Type, extension: str = "") -> Value:
        return self.cast(
            extension or self.random.choice(["zext", "sext"]), self.part_of_word(part), kind
        )

    def mixed_precision(self, kind: Type, _depth: int) -> Value:
        def operand() -> Value:
            if self.chance(0.3):
                return self.float_operand(FLOAT, 0)
            value = self.part_of_word(HALF)
            value = self.overloaded("fabs", value) if self.chance(0.15) else value
            value = self.cast("fpext", value, FLOAT)
            return self.value(FLOAT, f"fneg {value}") if self.chance(0.2) else value

        if self.chance(0.6):
            result = self.overloaded("fma", operand(), operand(), operand())
        else:
            result = self.binary(self.random.choice(["fmul", "fadd", "fsub"]), operand(), operand())
        return self.cast("fptrunc", result, kind)

    def rough_quotient(self, kind: Type, _depth: int) -> Value:
        """By a power of two, so that every permitted shortcut is exact."""
        whole = kind.of("i32")
        power = self.binary("shl", constant(whole, 1), self.below(8, whole))
        dividend = self.cast("sitofp", self.leaf(kind.of("i8")), kind)
        if self.chance(0.3):
            dividend = constant(kind, float_bits(kind, 0) | self.chance(0.5) << kind.bits - 1)
        flag = self.random.choice(["afn", "arcp", "afn arcp", ""])
        text = f"fdiv {flag} {dividend}, {self.cast('uitofp', power, kind).text}"
        ulps = self.random.choice(["", ", !fpmath !{float 1.0}", ", !fpmath !{float 2.5}"])
        return self.value(kind, text + ulps)

    def fraction(self, kind: Type, depth: int) -> Value:
        """As the device libraries spell it."""
        x = self.float_operand(kind, depth)
        rest = self.binary("fsub", x, self.overloaded("floor", x))
        below_one = self.overloaded("minnum", rest, constant(kind, 0x3F7FFFFF - self.chance(0.1)))
        inner = self.select(self.compare("uno", x, x), x, below_one)
        is_infinite = self.compare("oeq", self.overloaded("fabs", x), infinity_bits(kind))
        return self.select(is_infinite, constant(kind, 0), inner)

    def byte_as_float(self, kind: Type, _depth: int) -> Value:
        shifted = self.binary("lshr", self.leaf(I32), self.random.choice([0, 8, 16, 24, 4]))
        byte = self.binary("and", shifted, self.random.choice([255, 255, 127, 511]))
        return self.cast(self.random.choice(["uitofp", "sitofp"]), byte, kind)

    def found_bit(self, kind: Type, depth: int) -> Value:
        value = self.narrowed(kind, depth)
        count = self.overloaded(self.random.choice(["ctlz", "cttz"]), value, constant(I1, 1))
        return self.select(self.compare("eq", value, 0), constant(kind, -1), count)

    def dot_product(self, kind: Type, _depth: int) -> Value:
        part, words = self.random.choice([I8, I8, I16]), [self.leaf(I32), self.leaf(I32)]
        extensions, total = self.random.choices(["zext", "sext"], k=2), self.operand(kind, 0)
        for shift in self.random.sample(range(0, 32, part.bits), 32 // part.bits):
            factors = [
                self.cast(
                    extension,
                    self.resize(self.binary("lshr", word, shift if self.chance(0.95) else 8), part),
                    kind,
                )
                for word, extension in zip(words, extensions, strict=True)
            ]
            total = self.binary("add", total, self.binary("mul", *factors))
        return total

    def on_parts(self, kind: Type, _depth: int) -> Value:
        left, right = (self.widened_part(kind, self.random.choice([I8, I16])) for _ in range(2))
        operation = self.random.choice(["add", "sub", "mul", "and", "or", "xor"])
        result = self.binary(operation, left, right if self.chance(0.7) else self.operand(kind, 0))
        return self.binary("add", result, self.operand(kind, 0)) if self.chance(0.4) else result

    def almost_narrow(self, kind: Type, _depth: int) -> Value:
        """Values of just the width that a shortcut needs, or of one bit more."""
        width = self.random.choice([8, 16, 24, 24, 32][: 5 if kind == I64 else 4])
        shift, extension = self.random.choice([("ashr", "sext"), ("lshr", "zext")])
        left, right = (
            self.binary(shift, self.leaf(kind), kind.bits - width - self.random.randint(-1, 1))
            for _ in range(2)
        )
        value = (
            self.binary(self.random.choice(["add", "sub", "or"]), left, right)
            if self.chance(0.4)
            else left
        )
        if self.chance(0.5):
            return self.binary("mul", value, right)
        return self.cast(extension, self.resize(value, Type(f"i{width}")), kind)

    def packed(self, kind: Type, depth: int) -> Value:
        """Narrow results, put side by side."""
        parts = [I8, I16, *(Type(name) for name in ("half", "bfloat") if name in self.features)]
        part = self.random.choice(parts)
        whole = Type(part.scalar, kind.bits // part.bits)
        vector = constant(whole, 0) if self.chance(0.6) else self.from_bits(self.leaf(kind), whole)
        is_mixed = part == HALF and self.chance(0.4)
        make = self.mixed_precision if is_mixed else self.expression
        for index in range(whole.count):
            if self.chance(0.8):
                element = make(part, min(depth, 1))
                vector = self.value(whole, f"insertelement {vector}, {element}, i32 {index}")
        return self.cast("bitcast", self.to_bits(vector), kind)

    def table(self, kind: Type, _depth: int) -> Value:
        """A chain of selects over neighbouring keys, as a small switch leaves."""
        key, first = self.below(16, self.random.choice([I8, I32])), self.random.randrange(4)
        value, keys = self.operand(kind, 0), range(first, first + self.random.randint(3, 8))
        for case in keys if self.chance(0.5) else reversed(keys):
            matches = self.compare("eq", key, case if self.chance(0.95) else first)
            value = self.select(matches, self.any_constant(kind), value)
        return value

    def clamped(self, kind: Type, depth: int) -> Value:
        value, sign = self.expression(kind, depth), self.random.choice("su")
        for extreme in self.random.choices(["min", "max"], k=2):
            value = self.overloaded(
                sign + extreme,
                value,
                self.any_constant(kind) if self.chance(0.6) else self.leaf(kind),
            )
            sign = sign if self.chance(0.9) else "u"
        return value

    def three_operands(self, kind: Type, depth: int) -> Value:
        a, b, c = self.expression(kind, depth), self.leaf(kind), self.operand(kind, 0)
        match self.random.randrange(5):
            case 0:  # takes each bit from one of two
                return self.binary(
                    "or", self.binary("and", a, c), self.binary("and", b, self.binary("xor", c, -1))
                )
            case 1:
                return self.binary(
                    "add",
                    self.binary(
                        "sub", self.overloaded("umax", a, b), self.overloaded("umin", a, b)
                    ),
                    c,
                )
            case 2:
                shifted = self.binary("shl", a, self.random.randrange(min(kind.bits, 9)))
                return self.binary(self.random.choice(["add", "or"]), shifted, c)
            case 3:  # a rotation, or nearly
                amount = self.random.randrange(1, kind.bits)
                return self.binary(
                    "or",
                    self.binary("shl", a, amount),
                    self.binary("lshr", self.random.choice([a, b]), kind.bits - amount),
                )
            case _:
                first, second = self.random.choices(["and", "or", "xor", "add"], k=2)
                b = self.binary("xor", b, -1) if self.chance(0.4) else b
                return self.binary(second, self.binary(first, a, b), c)
