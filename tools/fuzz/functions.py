"""The functions that calls reach."""

from __future__ import annotations

from .accesses import Area
from .calls import COPY, Callee
from .ir import I32, Statement, Type, Value
from .statements import Place
from .wave import WaveStatements


class FunctionBuilder(WaveStatements):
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
        listed = [f"i32 {self.inreg} %uniform", "ptr %area", "i32 %depth"]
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
        exits = ("%early",) * ("exits" in self.features and not callee.is_convergent)
        self.block(Place(1, exits, is_converged=False, is_structured=callee.is_convergent), 6)
        if callee.recurses:
            self.recursion(callee)
        self.jump("%return")
        for ending in ("%return", *exits):
            self.label(ending)
            self.leave_function(callee)
        parameters = ", ".join(listed + ["..."] * bool(callee.extras))
        linkage = self.random.choice(["internal", "internal", "hidden"])
        inlining = self.random.choice(["noinline"] * 4 + ["", "alwaysinline"])
        attributes = inlining + " convergent" * callee.is_convergent
        return self.assemble(f"define {linkage} {callee.result} {name}({parameters}) {attributes}")
