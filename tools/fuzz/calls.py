"""Calls of every kind."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from .accesses import AREA_BYTES
from .ir import I32, I64, Type, Value, constant
from .poison import Poison
from .statements import Place

COPY = f"ptr addrspace(5) byval([{AREA_BYTES} x i8]) align 16"


@dataclass(frozen=True)
class Callee:
    names: tuple[str, ...]  # functions of one signature
    results: tuple[Type, ...]
    parameters: tuple[tuple[Type, str], ...]  # with an attribute
    extras: tuple[Type, ...]  # for `...`
    takes_copy: bool  # of an area, by value
    recurses: bool
    is_convergent: bool  # it looks across lanes

    @property
    def result(self) -> str:
        if len(self.results) > 1:
            return "{" + ", ".join(map(str, self.results)) + "}"
        return str(self.results[0]) if self.results else "void"

    @property
    def call_type(self) -> str:
        kinds = ["i32", "ptr", "i32", *["ptr addrspace(5)"] * self.takes_copy]
        kinds += [str(kind) for kind, _ in self.parameters]
        return f"{self.result} ({', '.join(kinds + ['...'] * bool(self.extras))})"


class Calls(Poison):
    def __init__(self, random: Random, features: frozenset[str], callees: list[Callee]) -> None:
        super().__init__(random, features)
        self.callees = callees
        self.inreg = "inreg" * (not self.llc_judges)  # llc puts those over the scratch descriptor

    def callable_at(self, place: Place) -> list[Callee]:
        return [one for one in self.callees if place.is_structured or not one.is_convergent]

    def rules(self, place: Place) -> list[Callable[[Place], None]]:
        return super().rules(place) + [self.function_call] * 2 * bool(self.callable_at(place))

    def any_callee(self, name: str) -> Callee:
        choice, uniform_share = self.random.choice, self.random.choice([0, 0, 0.2, 0.9])
        extra_count = 3 * (self.chance(0.1) and not self.llc_judges)  # llc has no va_arg
        is_convergent = "lanes" in self.features and self.chance(0.6)

        def attribute(kind: Type) -> str:
            if kind.bits < 32 and not kind.is_float and not kind.count and self.chance(0.5):
                return choice(["signext", "zeroext"])
            return self.inreg * (kind.total_bits <= 128 and self.chance(uniform_share))

        kinds = [self.any_type() for _ in range(choice([1, 2, 4, 4, 36]))]
        return Callee(
            names=tuple(
                f"{name}.{twin}" for twin in range(1 + self.chance(0.25 * (not is_convergent)))
            ),
            results=tuple(self.any_type() for _ in range(choice([0, 1, 1, 1, 3]))),
            parameters=tuple((kind, attribute(kind)) for kind in kinds),
            extras=tuple(self.random.choices([I32, I64, Type("double")], k=extra_count)),
            takes_copy=self.chance(0.2),
            recurses=self.chance(0.15),
            is_convergent=is_convergent,
        )

    def argument(self, kind: Type, attribute: str) -> str:
        if attribute != "inreg":
            return f"{kind} {attribute} {self.operand(kind, 0).text}"
        uniform = self.binary("add", self.uniform_argument, self.any_constant(I32))
        return f"{kind} inreg {self.convert(uniform, kind).text}"

    def function_call(self, place: Place) -> None:
        callee = self.random.choice(self.callable_at(place))
        self.call_of(callee, self.below(3) if callee.recurses else constant(I32, 0))

    def call_of(self, callee: Callee, depth: Value) -> None:
        target = callee.names[0]
        if len(callee.names) > 1:
            target = self.define(f"select {self.condition()}, ptr {target}, ptr {callee.names[1]}")
        pointer = self.flat(self.random.choice(self.areas)) if self.areas else "null"
        arguments = [f"i32 {self.inreg} {self.uniform_argument.text}", f"ptr {pointer}", str(depth)]
        if callee.takes_copy:
            private = [area for area in self.areas if area.space == 5] or [self.private_area()]
            arguments.append(f"{COPY} {self.random.choice(private).base}")
        arguments += [self.argument(*parameter) for parameter in callee.parameters]
        arguments += [str(self.operand(kind, 0)) for kind in callee.extras]
        text = f"call {callee.call_type} {target}({', '.join(arguments)})"
        if not callee.results:
            self.line(text)
        elif len(callee.results) == 1:
            self.absorb(self.value(callee.results[0], text))
        else:
            both = self.define(text)
            for index, kind in enumerate(callee.results):
                self.absorb(self.value(kind, f"extractvalue {callee.result} {both}, {index}"))
