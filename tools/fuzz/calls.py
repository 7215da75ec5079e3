"""Calls of every kind, and the functions that they reach."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from .accesses import AREA_BYTES, Accesses, Area
from .ir import I32, I64, Statement, Type, Value, constant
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


class Calls(Accesses):
    def __init__(self, random: Random, features: frozenset[str], callees: list[Callee]) -> None:
        super().__init__(random, features)
        self.callees = callees

    def rules(self, place: Place) -> list[Callable[[Place], None]]:
        return super().rules(place) + [self.function_call] * 2 * bool(self.callees)

    def any_callee(self, name: str) -> Callee:
        choice, uniform_share = self.random.choice, self.random.choice([0, 0, 0.2, 0.9])

        def attribute(kind: Type) -> str:
            if kind.bits < 32 and not kind.is_float and not kind.count and self.chance(0.5):
                return choice(["signext", "zeroext"])
            return "inreg" * (kind.total_bits <= 128 and self.chance(uniform_share))

        kinds = [self.any_type() for _ in range(choice([1, 2, 4, 4, 36]))]
        return Callee(
            names=tuple(f"{name}.{twin}" for twin in range(1 + self.chance(0.25))),
            results=tuple(self.any_type() for _ in range(choice([0, 1, 1, 1, 3]))),
            parameters=tuple((kind, attribute(kind)) for kind in kinds),
            extras=tuple(self.random.choices([I32, I64, Type("double")], k=3 * self.chance(0.1))),
            takes_copy=self.chance(0.2),
            recurses=self.chance(0.15),
        )

    def argument(self, kind: Type, attribute: str) -> str:
        if attribute != "inreg":
            return f"{kind} {attribute} {self.operand(kind, 0).text}"
        uniform = self.binary("add", self.uniform_argument, self.any_constant(I32))
        return f"{kind} inreg {self.convert(uniform, kind).text}"

    def function_call(self, _place: Place) -> None:
        callee = self.random.choice(self.callees)
        self.call_of(callee, self.below(3) if callee.recurses else constant(I32, 0))

    def call_of(self, callee: Callee, depth: Value) -> None:
        target = callee.names[0]
        if len(callee.names) > 1:
            target = self.define(f"select {self.condition()}, ptr {target}, ptr {callee.names[1]}")
        pointer = self.flat(self.random.choice(self.areas)) if self.areas else "null"
        arguments = [f"i32 inreg {self.uniform_argument.text}", f"ptr {pointer}", str(depth)]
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


class FunctionBuilder(Calls):
    def extra_arguments(self, kinds: tuple[Type, ...]) -> list[Value]:
        cursor = self.flat(Area(5, self.alloca("[24 x i8]", 8)))  # the size of the host's va_list
        self.line(f"call void @llvm.va_start.p0(ptr {cursor})")
        values = [self.value(kind, f"va_arg ptr {cursor}, {kind}") for kind in kinds]
        self.line(f"call void @llvm.va_end.p0(ptr {cursor})")
        return values

    def recursion(self, callee: Callee) -> None:
        depth = Value(I32, "%depth")
        with self.statement(), self.when(self.compare("ne", depth, 0)):
            self.call_of(callee, self.binary("sub", depth, 1))

    def leave_function(self, callee: Callee) -> None:
        values = [self.expression(kind, 1) for kind in callee.results]
        result = "".join(value.text for value in values) if len(values) < 2 else "poison"
        for index, value in enumerate(values if len(values) > 1 else []):
            result = self.define(f"insertvalue {callee.result} {result}, {value}, {index}")
        self.line(f"ret {callee.result} {result}")

    def build(self, callee: Callee, name: str, has_area: bool) -> Statement:
        self.uniform_argument = Value(I32, "%uniform")
        listed = ["i32 inreg %uniform", "ptr %area", "i32 %depth"]
        listed += [f"{COPY} %copy"] * callee.takes_copy
        for index, (kind, attribute) in enumerate(callee.parameters):
            listed.append(f"{kind} {attribute} %p{index}")
            is_uniform = attribute == "inreg"
            self.variables.append(self.new_variable(Value(kind, f"%p{index}"), is_uniform))
        others = [Value(I32, "%depth"), *(callee.extras and self.extra_arguments(callee.extras))]
        self.variables += [self.new_variable(value, is_uniform=False) for value in others]
        self.variables.append(self.new_variable(self.uniform_argument, is_uniform=True))
        self.areas = [Area(0, "%area")] * has_area + [Area(5, "%copy")] * callee.takes_copy
        if "private" in self.features and self.chance(0.4):
            self.areas.append(self.private_area())

        self.budget = self.random.randint(1, 10)
        endings = ("%return", "%early") if "exits" in self.features else ("%return",)
        self.block(Place(1, endings[1:], is_converged=False), 6)
        if callee.recurses:
            self.recursion(callee)
        self.jump("%return")
        for ending in endings:
            self.label(ending)
            self.leave_function(callee)
        parameters = ", ".join(listed + ["..."] * bool(callee.extras))
        linkage = self.random.choice(["internal", "internal", "hidden"])
        inlining = self.random.choice(["noinline"] * 4 + ["", "alwaysinline"])
        return self.assemble(f"define {linkage} {callee.result} {name}({parameters}) {inlining}")
