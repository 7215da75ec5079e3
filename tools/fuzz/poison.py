"""Values that are undefined, or poison, and then frozen. Any bits are right, as long as all users
see the same."""

from __future__ import annotations

from collections.abc import Callable

from .accesses import Accesses, Area
from .ir import Type, Value, constant
from .statements import Place

INTEGERS = ["i8", "i16", "i32", "i64"]
Step = Callable[[Value], Value]


class Poison(Accesses):
    def rules(self, place: Place) -> list[Callable[[Place], None]]:
        own = [self.frozen_poison, self.frozen_poison, self.masked_undef]
        return super().rules(place) + own * ("promises" in self.features)

    def integer_type(self) -> Type:
        scalar = self.random.choice([name for name in self.scalars if name in INTEGERS])
        return Type(scalar, self.random.choice([0, 0, 2, 4]) * ("vectors" in self.features))

    def partly_undefined(self, kind: Type, nothing: str) -> Value:
        if self.chance(0.5):
            variable = self.new_variable(Value(kind, nothing), is_uniform=False)
            with self.when(self.condition()):
                self.write(variable, self.narrowed(kind, 0))
            return self.read(variable)
        if self.chance(0.3):
            return self.select(self.condition(), self.narrowed(kind, 0), Value(kind, nothing))
        pair = Type(f"i{kind.total_bits // 2}", 2)
        half = f"{self.narrowed(pair.element, 0)}, i32 {self.random.randrange(2)}"
        return self.cast(
            "bitcast", self.value(pair, f"insertelement {pair} {nothing}, {half}"), kind
        )

    def broken_promise(self, kind: Type) -> Value:
        value = self.narrowed(kind, 0)
        match self.random.randrange(6):
            case 0:
                return self.binary(self.random.choice(["shl", "lshr"]), value, self.leaf(kind))
            case 1:
                number = self.cast("bitcast", self.leaf(kind.of("i32")), kind.of("float"))
                return self.cast(self.random.choice(["fptosi", "fptoui"]), number, kind)
            case 2:
                place = self.in_memory(value)
                bounds = f"{kind.scalar} 0, {kind.scalar} {self.random.choice([2, 16, 100])}"
                text = f"load {kind}, {place.pointer} {place.base}, !range !{{{bounds}}}"
                return self.value(kind, text)
            case _:
                operation = self.random.choice(
                    ["add nsw", "add nuw", "add nuw nsw", "mul nsw", "sub nuw", "or disjoint"]
                )
                return self.binary(operation, value, self.operand(kind, 0))

    def in_memory(self, value: Value) -> Area:
        place = Area(5, self.alloca(value.type))
        self.line(f"store volatile {value}, {place.pointer} {place.base}")
        return place

    def opaque_copy(self, value: Value) -> Value:
        place = self.in_memory(value)
        return self.value(value.type, f"load volatile {value.type}, {place.pointer} {place.base}")

    def any_step(self, kind: Type) -> Step:
        operation = self.random.choice(["and", "or", "add", "mul", "shl", "lshr", "ashr", "ult"])
        is_shift = "sh" in operation
        other = (
            constant(kind, self.random.randrange(kind.bits)) if is_shift else self.operand(kind, 0)
        )
        if operation == "ult":
            return lambda value: self.resize(self.compare("ult", value, other), kind)
        return lambda value: self.binary(operation, value, other)

    def frozen_poison(self, _place: Place) -> None:
        """What follows from the value itself must equal what follows from a copy of its bits."""
        kind = self.integer_type()
        value = (
            self.broken_promise(kind)
            if self.chance(0.5)
            else self.partly_undefined(kind, self.random.choice(["undef", "poison"]))
        )
        for _ in range(self.random.randint(0, 2)):
            value = self.any_step(kind)(value)
        if self.chance(0.4):
            kind = kind.of(self.random.choice(INTEGERS))
            value = self.resize(value, kind, self.random.choice(["zext", "sext"]))
        value = self.frozen_copy(value)
        copy = self.opaque_copy(value)
        for _ in range(self.random.randint(0, 2)):
            value, copy = map(self.any_step(kind), (value, copy))
        self.show(self.binary("xor", value, copy))

    def masked_undef(self, _place: Place) -> None:
        """Unlike poison, undef spoils only its own bits."""
        kind = self.integer_type()
        value, mask = self.partly_undefined(kind, "undef"), self.any_constant(kind)
        if self.chance(0.5):
            kept = self.opaque_copy(self.binary("and", value, mask))
            self.show(self.binary("or", kept, mask))
        elif kind.bits < 64:
            kept = self.opaque_copy(self.resize(value, kind.integers(2 * kind.bits)))
            self.show(self.binary("lshr", kept, kind.bits))
