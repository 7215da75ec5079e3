"""Flags such as `nsw`, and poison. A promise may be broken, but then a select drops its value.
The same operation stands beside it without the flag, to tempt value numbering."""

from __future__ import annotations

from collections.abc import Callable

from .expressions import FLOAT_RELATIONS
from .intrinsics import Intrinsics
from .ir import I1, I32, Type, Value, constant, infinity_bits


class Promises(Intrinsics):
    def idioms(self, kind: Type) -> list[Callable[[Type, int], Value]]:
        rules = super().idioms(kind)
        if "promises" not in self.features:
            return rules
        if kind.is_float:
            return [*rules, self.frozen, self.finite, self.finite]
        return [*rules, self.frozen, *[self.promised, self.promised_cast] * 2 * (kind.bits > 2)]

    def frozen(self, kind: Type, depth: int) -> Value:
        value = self.expression(kind, depth)
        if kind.count or self.chance(0.5):
            return self.value(kind, f"freeze {value}")
        sparse, index = Type(kind.scalar, self.random.choice([2, 4])), self.random.randrange(2)
        rest = self.random.choice(["poison", "undef"])
        vector = self.value(sparse, f"insertelement {sparse} {rest}, {value}, i32 {index}")
        return self.value(kind, f"extractelement {self.frozen_copy(vector)}, i32 {index}")

    def frozen_copy(self, value: Value) -> Value:
        return self.value(value.type, f"freeze {value}")

    def with_and_without(self, operation: str, flag: str, *operands: Value) -> list[Value]:
        spellings = [f"{operation} {flag}", operation]
        order = self.random.sample(spellings, 2)
        values = {spelling: self.binary(spelling, *operands) for spelling in order}
        return [values[spelling] for spelling in spellings]

    def kept_if_true(self, kind: Type, depth: int) -> tuple[Value, Value, Value]:
        """The flagged result, the plain one, and whether the flag tells the truth."""
        a, b = self.narrowed(kind, depth), self.operand(kind, 0)
        operation, flag, inverse = self.random.choice([
            *[(name, flag, "") for name in ("add", "add", "sub", "mul") for flag in ("nuw", "nsw")],
            ("shl", "nuw", "lshr"), ("shl", "nsw", "ashr"), ("lshr", "exact", "shl"),
            ("ashr", "exact", "shl"), ("udiv", "exact", "mul"), ("sdiv", "exact", "mul"),
            ("or", "disjoint", "xor"),
        ])  # fmt: skip
        if inverse == "mul":
            b = constant(kind, self.random.randint(2, min(24, (1 << kind.bits - 1) - 1)))
            a = self.binary("mul", a, b)
        elif "sh" in operation:
            b = constant(kind, self.random.randrange(min(kind.bits, 9)))
        flagged, plain = self.with_and_without(operation, flag, a, b)
        if inverse:
            return flagged, plain, self.compare("eq", self.binary(inverse, plain, b), a)
        both, truth = f"{{{kind}, {kind.of('i1')}}}", kind.of("i1")
        pair = self.define(f"call {both} @llvm.{flag[1]}{operation}.with.overflow({a}, {b})")
        overflows = self.value(truth, f"extractvalue {both} {pair}, 1")
        return flagged, plain, self.binary("xor", overflows, 1)

    def promised(self, kind: Type, depth: int) -> Value:
        inner = kind.integers(min(kind.bits, self.random.choice([16, 32, 32, 64])))
        flagged, plain, holds = self.kept_if_true(inner, depth)
        extension, amount = self.random.choice(["zext", "sext"]), self.random.randrange(kind.bits)
        user = self.random.choice(["lshr", "ashr", "add"])
        flagged, plain = (
            self.binary(user, self.resize(value, kind, extension), amount)
            for value in (flagged, plain)
        )
        return self.select(holds, flagged, self.binary("xor", plain, 1))

    def promised_cast(self, kind: Type, depth: int) -> Value:
        source = self.related_type(kind, is_float=False) or kind
        value = self.narrowed(source, depth)
        if source.bits > kind.bits:
            flag, extension = self.random.choice([("nuw", "zext"), ("nsw", "sext")])
            flagged, plain = (self.cast(name, value, kind) for name in (f"trunc {flag}", "trunc"))
            holds = self.compare("eq", self.cast(extension, plain, source), value)
        elif source.bits < kind.bits:
            flagged, plain = (self.cast(name, value, kind) for name in ("zext nneg", "zext"))
            holds = self.compare("sge", value, 0)
        else:
            other, relation = self.operand(kind, 0), self.random.choice(["ult", "slt", "uge"])
            flagged, plain = (
                self.resize(self.compare(flag + relation, value, other), kind)
                for flag in ("samesign ", "")
            )
            holds = self.compare("sge", self.binary("xor", value, other), 0)
        return self.select(holds, flagged, self.binary("xor", plain, 1))

    def finite(self, kind: Type, depth: int) -> Value:
        """Without the flags that let a result change: no `nsz`, `arcp`, `afn` or `reassoc`."""
        a, b = self.float_operand(kind, depth), self.float_operand(kind, 0)
        flags = self.random.choice(["nnan", "ninf", "nnan ninf"])
        if self.chance(0.25) and kind.scalar != "bfloat":
            name = self.random.choice(["minimum", "maximum"])
            flagged, plain = (
                self.value(kind, f"call {flag} {kind} @llvm.{name}({a}, {b})")
                for flag in (flags, "")
            )
        elif self.chance(0.5):
            operation = self.random.choice(["fadd", "fsub", "fmul"])
            flagged, plain = self.with_and_without(operation, flags, a, b)
        else:
            relation = self.random.choice(FLOAT_RELATIONS)
            flagged, plain = (
                self.select(self.compare(f"{flag} {relation}", a, b), a, b) for flag in (flags, "")
            )
        holds = constant(kind.of("i1"), 1)
        for value in (a, b, plain):
            is_finite = self.compare("olt", self.overloaded("fabs", value), infinity_bits(kind))
            holds = self.binary("and", holds, is_finite)
        return self.select(holds, flagged, self.value(kind, f"fneg {plain}"))

    def hidden_zero(self) -> Value:
        """No launch has 256 workgroups, but the compiler cannot know."""
        return self.binary("lshr", self.call(I32, "amdgcn.workgroup.id.x"), 8)

    def never(self) -> Value:
        return self.binary("and", self.compare("ne", self.hidden_zero(), 0), self.operand(I1, 0))
