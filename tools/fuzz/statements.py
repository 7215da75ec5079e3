"""Variables and random control flow. Every program ends."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random

from .expressions import Variable
from .ir import I1, I8, I32, I64, Statement, Type, Value, constant
from .promises import Promises


@dataclass(frozen=True)
class Place:
    """What is known of the point where a statement goes."""

    depth: int = 0
    exits: tuple[str, ...] = ()  # labels that it may jump to
    is_converged: bool = True  # every work-item gets here together
    is_structured: bool = True  # which lanes get here together is beyond doubt


class Statements(Promises):
    def __init__(self, random: Random, features: frozenset[str]) -> None:
        super().__init__(random, features)
        self.body = self.current
        self.allocas: list[str] = []
        self.budget = 0  # statements still to make
        self.uniform_argument = constant(I32, 7)

    @contextmanager
    def statement(self) -> Iterator[None]:
        outer, self.current = self.current, Statement()
        outer.parts.append(self.current)
        yield
        self.current = outer

    def assemble(self, header: str) -> Statement:
        return Statement([header + " {", *self.allocas, *self.current.parts, "}"])

    def alloca(self, kind: object, alignment: int = 0) -> str:
        slot = self.name("slot")
        self.allocas.append(
            f"  {slot} = alloca {kind}, {f'align {alignment}, ' * bool(alignment)}addrspace(5)"
        )
        return slot

    def write(self, variable: Variable, value: Value) -> None:
        self.line(f"store {value}, ptr addrspace(5) {variable.slot}")

    def new_variable(self, value: Value, is_uniform: bool) -> Variable:
        variable = Variable(value.type, self.alloca(value.type), is_uniform)
        if self.current is not self.body:  # shrinking may keep a read and drop this write
            self.allocas.append(
                f"  store {constant(value.type, 0)}, ptr addrspace(5) {variable.slot}"
            )
        self.write(variable, value)
        return variable

    def absorb(self, value: Value) -> None:
        """Lets a value reach the output through some divergent variable."""
        targets = [variable for variable in self.variables if not variable.is_uniform]
        target = self.random.choice(
            [variable for variable in targets if variable.type == value.type] or targets
        )
        value = self.convert(value, target.type)
        if not target.type.is_float and self.chance(0.6):
            value = self.binary(self.random.choice(["add", "xor"]), self.read(target), value)
        self.write(target, value)

    def show(self, value: Value) -> None:
        """Only a kernel has an output of its own, where all of the value can go."""
        self.absorb(value)

    def rules(self, place: Place) -> list[Callable[[Place], None]]:
        has, may_nest = self.features.__contains__, place.depth < 4 and self.budget > 1
        rules: list[Callable[[Place], None]] = [self.assignment] * 8
        rules += [self.branch] * 3 * (may_nest and has("branches"))
        rules += [self.loop] * 2 * (may_nest and has("loops"))
        rules += [self.switch] * (may_nest and has("switches"))
        rules += [self.graph] * (may_nest and has("graphs"))
        rules += [self.leave] * 2 * bool(place.exits)
        rules += [self.late_value, self.dead_end] * (may_nest and has("promises"))
        rules += [self.narrow_variables] * (has("narrow") and has("loops"))
        return rules + [self.hint] * 2 * has("hints")

    def block(self, place: Place, count: int = 0) -> None:
        for _ in range(count or self.random.randint(1, 4)):
            if self.budget > 0:
                self.budget -= 1
                with self.statement():
                    self.random.choice(self.rules(place))(place)

    def assignment(self, _place: Place) -> None:
        variable = self.random.choice(self.variables)
        self.uniform_only = variable.is_uniform
        value = self.expression(
            variable.type, self.random.randint(0, 3 if variable.type.total_bits <= 128 else 1)
        )
        if self.chance(0.5):  # so that the old value, and a fault in it, is not lost
            value = self.binary(
                "fadd" if value.type.is_float else self.random.choice(["add", "xor"]),
                value,
                self.read(variable),
            )
        self.uniform_only = False
        self.write(variable, value)

    def jump(self, label: str) -> None:
        self.line(f"br label {label}")

    def fork(self, condition: Value, taken: str, other: str, metadata: str = "") -> None:
        self.line(f"br {condition}, label {taken}, label {other}{metadata}")

    @contextmanager
    def when(self, condition: Value, metadata: str = "") -> Iterator[None]:
        then, join = self.name("then"), self.name("join")
        self.fork(condition, then, join, metadata)
        self.label(then)
        yield
        self.jump(join)
        self.label(join)

    def branch(self, place: Place) -> None:
        then, otherwise, join = self.name("then"), self.name("else"), self.name("join")
        arms = [then, otherwise] if self.chance(0.5) else [then]
        # As after && or ||: a truth that is constant on one path, and older on the other.
        truth, older = self.new_variable(self.any_constant(I1), is_uniform=False), self.condition()
        self.fork(self.condition(), then, otherwise if otherwise in arms else join)
        for arm in arms:
            self.label(arm)
            self.block(replace(place, depth=place.depth + 1, is_converged=False))
            if arm == arms[-1]:
                self.write(truth, older)
            self.jump(join)
        self.label(join)
        with self.statement():
            if self.chance(0.4):
                self.absorb(self.read(truth))

    def count_down(self, counter: Variable) -> Value:
        left = self.binary("sub", self.read(counter), 1)
        self.write(counter, left)
        return self.compare("sge", left, 0)

    def loop(self, place: Place) -> None:
        head, body, latch, done = (self.name(stem) for stem in ("head", "body", "latch", "done"))
        is_plain, tests_first = self.chance(0.35), self.chance(0.4)
        self.uniform_only = self.chance(0.4)
        trips = constant(I32, self.random.randint(1, 5)) if is_plain else self.below(4)
        counter = self.new_variable(trips, is_plain or self.uniform_only)
        self.uniform_only = False
        inner = replace(place, depth=place.depth + 1)
        if not is_plain:
            exits = (*place.exits, done, latch) if "exits" in self.features else ()
            is_structured = place.is_structured and not exits
            inner = Place(inner.depth, exits, is_converged=False, is_structured=is_structured)
        self.jump(head)
        self.label(head)
        self.fork(self.count_down(counter), body, done) if tests_first else self.jump(body)
        self.label(body)
        step = self.random.choice(self.variables)
        with self.statement():
            if not step.type.is_float and (counter.is_uniform or not step.is_uniform):
                self.write(
                    step,
                    self.binary(
                        "add", self.read(step), self.convert(self.read(counter), step.type)
                    ),
                )
        self.block(inner)
        self.jump(latch)
        self.label(latch)
        self.jump(head) if tests_first else self.fork(self.count_down(counter), head, done)
        self.label(done)

    def leave(self, place: Place) -> None:
        """A break, continue or return, from any depth."""
        leaving, staying = self.name("leave"), self.name("stay")
        self.fork(self.binary("and", self.condition(), self.condition()), leaving, staying)
        self.label(leaving)
        with self.statement():
            self.assignment(place) if self.chance(0.5) else None
        self.jump(self.random.choice(place.exits))
        self.label(staying)

    def selector(self, limit: int) -> Value:
        self.uniform_only = self.chance(0.35)
        value = self.below(limit, self.random.choice([I32, I32, I8, I64]), 1)
        self.uniform_only = False
        return value

    def switch(self, place: Place) -> None:
        arms, join, never = (
            [self.name("case") for _ in range(self.random.randint(1, 4))],
            self.name("join"),
            self.name("never"),
        )
        value, is_complete = self.selector(8), self.chance(0.25)
        cases = self.random.sample(range(8), 8 if is_complete else self.random.randint(1, 6))
        stride, first = self.random.choice([(1, 0), (1, 0), (1, -3), (13, -50)])
        value = self.binary("add", self.binary("mul", value, stride), first)
        table = " ".join(
            f"{value.type} {case * stride + first}, label {self.random.choice([*arms, join])}"
            for case in cases
        )
        default = never if is_complete else self.random.choice([*arms, join])
        self.line(f"switch {value}, label {default} [{table}]")
        self.label(never)
        self.line("unreachable")
        for arm, following in zip(arms, [*arms[1:], join], strict=True):
            self.label(arm)
            self.block(
                Place(place.depth + 1, place.exits, is_converged=False, is_structured=False), 2
            )
            self.jump(following if self.chance(0.3) else join)
        self.label(join)

    def graph(self, place: Place) -> None:
        """Blocks that jump among themselves at random until their fuel runs out."""
        nodes, done = (
            [self.name("node") for _ in range(self.random.randint(2, 5))],
            self.name("done"),
        )
        fuel = self.new_variable(constant(I32, self.random.randint(2, 7)), is_uniform=True)
        self.fork(self.condition(), *self.random.choices(nodes, k=2))
        for index in self.random.sample(range(len(nodes)), len(nodes)):
            self.label(nodes[index])
            self.block(
                Place(place.depth + 2, place.exits, is_converged=False, is_structured=False), 2
            )
            targets = [*nodes[index + 1 :], done]
            if self.chance(0.7):
                onward = self.name("onward")
                self.fork(self.count_down(fuel), onward, self.random.choice(targets))
                self.label(onward)
                targets = nodes
            self.fork(self.condition(), *self.random.choices(targets, k=2))
        self.label(done)

    def narrow_variables(self, _place: Place) -> None:
        """Scalars from one vector, as in unrolled code. Their phis may share a dword."""
        kind = Type(self.random.choice(["i8", "i16"]), 4)
        variables = [self.new_variable(self.operand(kind.element, 0), False) for _ in range(4)]
        counter, head, done = self.new_variable(self.selector(4), False), self.name(), self.name()
        self.fork(self.condition(), head, done)
        self.label(head)
        vector = self.leaf(kind)
        for index, variable in enumerate(self.random.sample(variables, 3)):
            vector = self.value(kind, f"insertelement {vector}, {self.read(variable)}, i32 {index}")
        vector = self.binary("add", vector, self.operand(kind, 0))
        for index, variable in enumerate(variables):
            place = index if self.chance(0.8) else self.random.randrange(4)
            self.write(variable, self.value(kind.element, f"extractelement {vector}, i32 {place}"))
        self.fork(self.count_down(counter), head, done)
        self.label(done)
        for variable in variables:
            with self.statement():
                self.show(self.read(variable))

    def late_value(self, place: Place) -> None:
        """A variable that is undefined, or poison, in the lanes that will not read it."""
        kind, is_set = self.any_type(), self.condition()
        variable = self.new_variable(Value(kind, self.random.choice(["undef", "poison"])), False)
        with self.when(is_set):
            self.write(variable, self.expression(kind, 1))
        self.block(replace(place, depth=place.depth + 1), 1)
        if self.chance(0.5):
            self.absorb(self.select(is_set, self.read(variable), self.any_constant(kind)))
        else:
            with self.when(is_set):
                self.absorb(self.read(variable))

    def dead_end(self, place: Place) -> None:
        """A way that no lane takes, and from which none would come back."""
        never, onward = self.name("never"), self.name("onward")
        self.fork(self.never(), never, onward)
        self.label(never)
        with self.statement():
            self.assignment(place)
        ending = self.random.choice(["unreachable", "trap", "loop"])
        if ending == "trap":
            self.line("call void @llvm.trap()")
        if ending == "loop":
            self.show(self.leaf(I32))
        self.jump(never) if ending == "loop" else self.line("unreachable")
        self.label(onward)

    def hint(self, _place: Place) -> None:
        mask = self.random.choice([0, 1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x100, 0x200, 0x26])
        group = f"sched.group.barrier(i32 {mask}, i32 {self.random.randint(1, 4)}, i32 0)"
        others = [f"sched.barrier(i32 {mask})", f"s.setprio(i16 {mask % 3})", "wave.barrier()"]
        self.line(f"call void @llvm.amdgcn.{self.random.choice([group] * 3 + others)}")
