"""Random expressions of any type, each with one right value."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from .ir import FRACTION_BITS, I1, I32, Builder, Type, Value, constant, float_bits, telling_bits

SCALARS = {
    "": ["i1", "i32", "i32", "i32", "i64"],
    "narrow": ["i8", "i16", "i16"],
    "odd": ["i2", "i7", "i12", "i24", "i31", "i33", "i48", "i65", "i96", "i128", "i128"],
    "float": ["float", "float"],
    "half": ["half", "half"],
    "bfloat": ["bfloat"],
    "double": ["double"],
}
GPU_FEATURES = ["lanes", "matrix"]
BEYOND_THE_HOST = [("ldexp", "bfloat"), ("canonicalize", "bfloat"), ("canonicalize", "half")]
INTEGER_RELATIONS = ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]
FLOAT_RELATIONS = [
    order + relation for order in "ou" for relation in ("eq", "ne", "lt", "le", "gt", "ge")
] + ["ord", "uno"]


@dataclass(frozen=True)
class Variable:
    type: Type
    slot: str
    is_uniform: bool  # it is given only uniform values, though perhaps under a divergent branch


class Expressions(Builder):
    def __init__(self, random: Random, features: frozenset[str]) -> None:
        super().__init__()
        self.random = random
        self.features = features
        self.llc_judges = not features.isdisjoint(GPU_FEATURES)  # so keep clear of its faults
        self.variables: list[Variable] = []
        self.uniform_only = False
        self.scalars = [
            scalar
            for feature, some in SCALARS.items()
            if not feature or feature in features
            for scalar in some
        ]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def any_type(self) -> Type:
        scalar = self.random.choice(self.scalars)
        if "vectors" not in self.features or self.chance(0.6):
            return Type(scalar)
        long = self.chance(0.15) and Type(scalar).bits <= 32
        return Type(
            scalar,
            self.random.choice([1, 5, 7, 8, 8, 16, 17, 32, 33] if long else [2, 2, 2, 3, 4, 4]),
        )

    def related_type(self, kind: Type, is_float: bool) -> Type | None:
        """A type of the same shape. Long vectors stay narrow, to keep kernels small."""
        fitting = [
            other
            for other in map(kind.of, self.scalars)
            if other.is_float == is_float and other.total_bits <= 1100
        ]
        return self.random.choice(fitting) if fitting else None

    def any_constant(self, kind: Type) -> Value:
        count = kind.count if kind.count and self.chance(0.5) else 1
        return constant(kind, *(telling_bits(self.random, kind) for _ in range(count)))

    def read(self, variable: Variable) -> Value:
        return self.value(variable.type, f"load {variable.type}, ptr addrspace(5) {variable.slot}")

    def convert(self, value: Value, kind: Type) -> Value:
        """Any value as any type, by way of its bits."""
        if value.type == kind:
            return value
        if value.type.count != kind.count:
            if value.type.count and kind.count:
                picks = (self.random.randrange(value.type.count) for _ in range(kind.count))
                value = self.shuffle(value, value, list(picks))
            elif value.type.count:
                value = self.value(
                    value.type.element,
                    f"extractelement {value}, i32 {self.random.randrange(value.type.count)}",
                )
            else:
                single = Type(value.type.scalar, 1)
                value = self.value(single, f"insertelement {single} poison, {value}, i32 0")
                value = self.shuffle(value, value, [0] * kind.count)
        if value.type.is_float and kind.is_float:
            return self.float_cast(value, kind)
        if kind.is_float and self.chance(0.7):
            return self.integer_to_float(value, kind)
        bits = self.resize(
            self.to_bits(value), kind.integers(), self.random.choice(["zext", "sext"])
        )
        return self.from_bits(bits, kind)

    def shuffle(self, first: Value, second: Value, picks: list[int]) -> Value:
        mask = constant(Type("i32", len(picks)), *picks)
        return self.value(
            Type(first.type.scalar, len(picks)), f"shufflevector {first}, {second}, {mask}"
        )

    def float_cast(self, value: Value, kind: Type) -> Value:
        if value.type.scalar != kind.scalar and value.type.bits == kind.bits:
            value = self.cast("fpext", value, kind.of("float"))
        return self.cast("fptrunc" if value.type.bits > kind.bits else "fpext", value, kind)

    def integer_to_float(self, value: Value, kind: Type) -> Value:
        if kind.scalar == "bfloat" and value.type.bits > 24:  # LLVM would round twice
            value = self.resize(value, value.type.integers(16))
        return self.cast(self.random.choice(["sitofp", "uitofp"]), value, kind)

    def leaf(self, kind: Type) -> Value:
        usable = [
            variable for variable in self.variables if variable.is_uniform or not self.uniform_only
        ]
        same = [variable for variable in usable if variable.type == kind]
        if not usable or self.chance(0.15):
            return self.any_constant(kind)
        return self.convert(
            self.read(self.random.choice(same if same and self.chance(0.8) else usable)), kind
        )

    def expression(self, kind: Type, depth: int) -> Value:
        if depth <= 0:
            return self.leaf(kind)
        rules: list[Callable[[Type, int], Value]] = [self.choice, self.reshaped]
        if kind.is_float:
            rules += [self.float_arithmetic] * 4 + [
                self.float_function,
                self.float_extreme,
                self.float_conversion,
                self.contracted,
            ]
        else:
            rules += [self.arithmetic] * 3 + [self.shift, self.bit_field, self.integer_conversion]
            rules += [self.comparison] * (12 if kind.bits == 1 else 1)
            rules += [self.division] * ("division" in self.features and kind.total_bits <= 256)
            rules += [self.integer_function, self.checked] * ("intrinsics" in self.features)
        rules += self.idioms(kind)
        return self.random.choice(rules)(kind, depth - 1 - self.chance(0.3))

    def idioms(self, _kind: Type) -> list[Callable[[Type, int], Value]]:
        return []

    def position(self) -> Value:
        """Of the work-item. In some shapes of workgroup, some of these are the same in a wave."""
        index = self.call(I32, f"amdgcn.workitem.id.{self.random.choice('xxxxyz')}")
        return self.binary("lshr", index, self.random.choice([0, 0, 0, 4, 5, 6]))

    def condition(self) -> Value:
        """True in all, some, one or no lanes."""
        outer = self.uniform_only
        self.uniform_only |= self.chance(0.35)
        if self.uniform_only or self.chance(0.75):
            result = self.expression(I1, self.random.randint(0, 2))
        else:
            relation = self.random.choice(["eq", "ne", "ult", "uge"])
            bound = self.random.choice([0, 1, 1, 5, 31, 32, 64, 999])
            result = self.compare(relation, self.position(), bound)
        self.uniform_only = outer
        return result

    def below(self, limit: int, kind: Type = I32, depth: int = 0) -> Value:
        value = self.expression(kind, depth)
        if limit & limit - 1 == 0:
            return self.binary("and", value, limit - 1)
        masked = self.binary("and", value, (1 << limit.bit_length()) - 1)
        return self.select(self.compare("ult", masked, limit), masked, constant(kind, limit - 1))

    def operand(self, kind: Type, depth: int) -> Value:
        return self.any_constant(kind) if self.chance(0.25) else self.expression(kind, depth)

    def choice(self, kind: Type, depth: int) -> Value:
        condition = self.expression(kind.of("i1") if self.chance(0.5) else I1, depth)
        return self.select(condition, self.operand(kind, depth), self.operand(kind, depth))

    def reshaped(self, kind: Type, depth: int) -> Value:
        """Inserts, extracts, shuffles, reductions, and casts between shapes."""
        if "vectors" not in self.features:
            return self.expression(kind, depth + 1)
        other = Type(kind.scalar, self.random.choice([2, 3, 4, 8] if kind.bits <= 32 else [2, 3]))
        shapes = [
            Type(scalar, kind.total_bits // Type(scalar).bits)
            for scalar in self.scalars
            if kind.total_bits % Type(scalar).bits == 0
            and kind.total_bits <= 32 * Type(scalar).bits
        ]
        # LLVM folds such a cast wrongly unless one element size divides the other.
        shapes = [
            shape
            for shape in shapes
            if not kind.count or math.gcd(shape.bits, kind.bits) == min(shape.bits, kind.bits)
        ]
        if shapes and self.chance(0.35):
            shape = self.random.choice(shapes)
            return self.from_bits(
                self.to_bits(self.expression(shape.element if shape.count == 1 else shape, depth)),
                kind,
            )
        if kind.count and self.chance(0.5):
            picks = [self.random.randrange(2 * other.count) for _ in range(kind.count)]
            return self.shuffle(self.expression(other, depth), self.operand(other, depth), picks)
        count = kind.count or other.count
        index = (
            self.below(count) if self.chance(0.4) else constant(I32, self.random.randrange(count))
        )
        if kind.count:
            vector, element = self.operand(kind, depth), self.operand(kind.element, depth)
            return self.value(kind, f"insertelement {vector}, {element}, {index}")
        if not kind.is_float and "intrinsics" in self.features and self.chance(0.3):
            operation = self.random.choice(
                ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]
            )
            return self.call(
                kind, f"vector.reduce.{operation}.{other.suffix}", self.expression(other, depth)
            )
        return self.value(kind, f"extractelement {self.expression(other, depth)}, {index}")

    def narrowed(self, kind: Type, depth: int) -> Value:
        """Often a value whose top or bottom bits are known, since those draw shortcuts."""
        value = self.expression(kind, depth)
        if self.chance(0.5):
            return value
        kept = self.random.choice(
            [8, 16, 23, 24, 25, 31, 32, 33, self.random.randint(1, kind.bits)]
        )
        if kept >= kind.bits:
            return value
        if self.chance(0.3):
            return self.binary("and", value, (1 << kept) - 1)
        return self.binary(
            self.random.choice(["lshr", "ashr", "ashr", "shl"]), value, kind.bits - kept
        )

    def arithmetic(self, kind: Type, depth: int) -> Value:
        operation = self.random.choice(["add", "add", "sub", "mul", "and", "or", "xor"])
        if operation == "mul":
            return self.binary("mul", self.narrowed(kind, depth), self.narrowed(kind, depth))
        operands = [self.expression(kind, depth), self.operand(kind, depth)]
        self.random.shuffle(operands)
        return self.binary(operation, *operands)

    def shift(self, kind: Type, depth: int) -> Value:
        amount = (
            self.below(kind.bits, kind, depth)
            if self.chance(0.4) and kind.bits > 2
            else self.random.randrange(kind.bits)
        )
        return self.binary(
            self.random.choice(["shl", "lshr", "ashr"]), self.expression(kind, depth), amount
        )

    def bit_field(self, kind: Type, depth: int) -> Value:
        """Moves bytes or halves of two values into one."""
        pieces = []
        for _ in range(2):
            unit = self.random.choice([8, 8, 16, 1])
            source, target = (self.random.randrange(0, kind.bits, unit) for _ in range(2))
            piece = self.binary(
                self.random.choice(["lshr", "ashr"]), self.expression(kind, depth), source
            )
            width = self.random.choice([8, 16]) if unit > 1 else self.random.randint(1, kind.bits)
            pieces.append(self.binary("shl", self.binary("and", piece, (1 << width) - 1), target))
        return self.binary(self.random.choice(["or", "or", "add", "xor"]), *pieces)

    def division(self, kind: Type, depth: int) -> Value:
        operation = self.random.choice(["udiv", "urem", "sdiv", "srem"])
        if kind.bits < 3:
            return self.arithmetic(kind, depth)
        dividend = self.narrowed(kind, depth)
        if self.chance(0.35):
            known = telling_bits(self.random, kind)
            return self.binary(
                operation, dividend, known if 0 < known < (1 << kind.bits) - 1 else 3
            )
        divisor = self.narrowed(kind, depth)
        if self.chance(0.3):  # just at or below a multiple
            dividend = self.binary(
                "sub", self.binary("mul", divisor, self.below(4, kind)), self.below(2, kind)
            )
        is_bad = self.compare("eq", divisor, 0)
        if operation[0] == "s":
            is_lowest = self.compare("eq", dividend, 1 << kind.bits - 1)
            is_bad = self.binary(
                "or", is_bad, self.binary("and", is_lowest, self.compare("eq", divisor, -1))
            )
        return self.binary(operation, dividend, self.select(is_bad, constant(kind, 1), divisor))

    def integer_function(self, kind: Type, depth: int) -> Value:
        arities = {
            "ctpop": 1,
            "bitreverse": 1,
            "ctlz": 1,
            "cttz": 1,
            "abs": 1,
            "smin": 2,
            "smax": 2,
            "umin": 2,
            "umax": 2,
            "sadd.sat": 2,
            "uadd.sat": 2,
            "ssub.sat": 2,
            "usub.sat": 2,
            "fshl": 3,
            "fshr": 3,
        }
        name, arity = self.random.choice(
            [*arities.items(), *[("bswap", 1)] * (kind.bits % 16 == 0)]
        )
        arguments = [self.expression(kind, depth)] + [
            self.operand(kind, depth) for _ in range(arity - 1)
        ]
        return self.overloaded(
            name, *arguments, *[constant(I1, 0)] * (name in ("ctlz", "cttz", "abs"))
        )

    def checked(self, kind: Type, depth: int) -> Value:
        """Arithmetic with its overflow bit, or the high half of a product."""
        left, right = self.expression(kind, depth), self.operand(kind, depth)
        if kind.bits in (8, 16, 32, 64) and self.chance(0.4):
            wide, extension = kind.integers(2 * kind.bits), self.random.choice(["zext", "sext"])
            product = self.binary(
                "mul", self.cast(extension, left, wide), self.cast(extension, right, wide)
            )
            return self.resize(self.binary("lshr", product, kind.bits), kind)
        name = self.random.choice("su") + self.random.choice(
            ["add", "sub", "mul"][: 3 if kind.bits <= 64 else 2]
        )
        both = f"{{{kind}, {kind.of('i1')}}}"
        pair = self.define(f"call {both} @llvm.{name}.with.overflow.{kind.suffix}({left}, {right})")
        overflow = self.value(kind.of("i1"), f"extractvalue {both} {pair}, 1")
        return self.binary(
            "add", self.value(kind, f"extractvalue {both} {pair}, 0"), self.resize(overflow, kind)
        )

    def comparison(self, kind: Type, depth: int) -> Value:
        source = self.related_type(kind, self.chance(0.3)) or kind
        left = self.expression(source, depth)
        if source.is_float and self.chance(0.2):
            classes = constant(I32, self.random.getrandbits(8) << 2 | self.random.choice([0, 3]))
            result = self.call(kind.of("i1"), f"is.fpclass.{source.suffix}", left, classes)
        else:
            relation = self.random.choice(FLOAT_RELATIONS if source.is_float else INTEGER_RELATIONS)
            result = self.compare(relation, left, self.operand(source, depth))
        return self.resize(result, kind, self.random.choice(["zext", "sext"]))

    def integer_conversion(self, kind: Type, depth: int) -> Value:
        source = self.related_type(kind, self.chance(0.4)) or kind
        value = self.expression(source, depth)
        if not source.is_float or kind.bits < 2 or self.chance(0.2):
            return self.convert(value, kind)
        operation = self.random.choice(["fptosi", "fptoui"])
        if self.chance(0.3):
            value = self.overloaded(self.random.choice(["floor", "trunc"]), value)
        if "intrinsics" in self.features and kind.bits <= 64 and self.chance(0.4):
            return self.call(kind, f"{operation}.sat.{kind.suffix}.{source.suffix}", value)
        size = self.overloaded("fabs", value)
        fits = self.compare("olt", size, float_bits(source, kind.bits - (operation == "fptosi")))
        return self.select(
            fits,
            self.cast(operation, value if operation == "fptosi" else size, kind),
            self.any_constant(kind),
        )

    def float_operand(self, kind: Type, depth: int) -> Value:
        value = self.operand(kind, depth)
        value = self.overloaded("fabs", value) if self.chance(0.15) else value
        return self.value(kind, f"fneg {value}") if self.chance(0.2) else value

    def float_arithmetic(self, kind: Type, depth: int) -> Value:
        left, right = self.float_operand(kind, depth), self.float_operand(kind, depth)
        if kind.scalar != "bfloat" and self.chance(0.25):
            return self.overloaded("fma", left, right, self.float_operand(kind, depth))
        return self.binary(
            self.random.choice(
                ["fadd", "fsub", "fmul"] * 2 + ["fdiv"] * ("division" in self.features)
            ),
            left,
            right,
        )

    def float_function(self, kind: Type, depth: int) -> Value:
        value = self.float_operand(kind, depth)
        name = self.random.choice(
            [
                "floor",
                "ceil",
                "trunc",
                "rint",
                "round",
                "roundeven",
                "sqrt",
                "copysign",
                "ldexp",
                "canonicalize",
            ]
        )
        if "intrinsics" not in self.features or ((name, kind.scalar) in BEYOND_THE_HOST):
            return self.value(kind, f"fneg {value}")
        if name == "copysign":
            return self.overloaded(name, value, self.without_nans(self.float_operand(kind, depth)))
        if name == "ldexp":
            exponent = self.binary(
                "ashr", self.expression(kind.of("i32"), 0), self.random.choice([0, 23, 27])
            )
            return self.call(kind, f"ldexp.{kind.suffix}.{exponent.type.suffix}", value, exponent)
        return self.overloaded(name, value)

    def float_extreme(self, kind: Type, depth: int) -> Value:
        left, right = self.float_operand(kind, depth), self.float_operand(kind, depth)
        if "intrinsics" not in self.features or self.chance(0.25):
            holds = self.compare(self.random.choice(FLOAT_RELATIONS), left, right)
            return self.select(holds, left, right)
        if self.chance(0.4):
            return self.overloaded(
                self.random.choice(["minimum", "maximum", "minimumnum", "maximumnum"]), left, right
            )
        if self.chance(0.4):
            low, high = (
                (0, float_bits(kind, 0))
                if self.chance(0.5)
                else (float_bits(kind, -1), float_bits(kind, 3))
            )
            result = self.overloaded(
                "minnum", self.overloaded("maxnum", left, constant(kind, low)), constant(kind, high)
            )
        else:
            result = self.overloaded(self.random.choice(["minnum", "maxnum"]), left, right)
        return self.binary("fadd", result, 0)  # either zero may have come out

    def float_conversion(self, kind: Type, depth: int) -> Value:
        source = self.related_type(kind, self.chance(0.5)) or kind
        return self.convert(self.expression(source, depth), kind)

    def contracted(self, kind: Type, depth: int) -> Value:
        """A multiply and add of small integers, which is exact whether it is fused or not."""
        limit = 1 << min(FRACTION_BITS[kind.scalar] // 2, 8)
        a, b, c = (
            self.cast("uitofp", self.below(limit, kind.of("i32"), depth), kind) for _ in range(3)
        )
        if self.chance(0.4):
            return self.overloaded("fmuladd", a, b, c)
        terms = [self.binary("fmul contract", a, b), c]
        self.random.shuffle(terms)
        return self.binary(self.random.choice(["fadd contract", "fsub contract"]), *terms)
