"""Memory accesses. A work-item writes only its own areas, so no program has a race."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from random import Random

from .ir import I1, I8, I16, I32, I64, Type, Value, constant
from .statements import Place, Statements

AREA_BYTES = 64
INTEGER_ATOMICS = [
    "add", "sub", "and", "or", "xor", "nand", "xchg", "min", "max", "umin", "umax", "uinc_wrap",
    "udec_wrap",
]  # fmt: skip
NO_SURPRISES = ", !amdgpu.no.fine.grained.memory !{}, !amdgpu.ignore.denormal.mode !{}"


@dataclass(frozen=True)
class Area:
    """Bytes that one work-item has to itself."""

    space: int
    base: str

    @property
    def pointer(self) -> str:
        return f"ptr addrspace({self.space})"


def _scope(word: int) -> str:
    return f'!{{!"word {word}", !{{!"areas"}}}}'


class Accesses(Statements):
    def __init__(self, random: Random, features: frozenset[str]) -> None:
        super().__init__(random, features)
        self.areas: list[Area] = []

    def rules(self, place: Place) -> list[Callable[[Place], None]]:
        has, rules = self.features.__contains__, super().rules(place)
        rules += [self.large_array] * has("frames")
        if not self.areas:
            return rules
        rules += [self.load, self.store] * 2 + [self.in_pieces, self.aggregate, self.scoped]
        rules += [self.guarded] * 2 * has("branches")
        rules += [self.walk, self.through_null] * has("pointers")
        rules += [self.own_atomic, self.own_atomic, self.float_atomic] * has("atomics")
        return rules + [self.copy, self.masked] * has("intrinsics")

    def private_area(self) -> Area:
        area = Area(5, self.alloca(f"[{AREA_BYTES} x i8]", 16))
        value = self.leaf(Type("i32", AREA_BYTES // 4))
        self.line(f"store {value}, {area.pointer} {area.base}, align 16")
        return area

    def memory_type(self, limit: int = AREA_BYTES // 2) -> Type:
        while True:
            kind = self.any_type()
            # LLVM's own passes go wrong on vectors of i24 and the like in memory.
            is_plain = kind.bits % 8 == 0 and not (kind.count and kind.bits & kind.bits - 1)
            if is_plain and kind.total_bits <= 8 * limit:
                return kind

    def offset(self, area: Area, distance: Value | int, flags: str = "") -> Area:
        distance = constant(I32, distance) if isinstance(distance, int) else distance
        text = f"getelementptr {flags} i8, {area.pointer} {area.base}, {distance}"
        return Area(area.space, self.define(text))

    def flat(self, area: Area) -> str:
        return (
            self.define(f"addrspacecast {area.pointer} {area.base} to ptr")
            if area.space
            else area.base
        )

    def any_area(self, areas: list[Area]) -> Area:
        if "flat" not in self.features or self.chance(0.7):
            return self.random.choice(areas)
        first, second = map(self.flat, self.random.choices(areas, k=2))
        return Area(
            0,
            self.define(f"select {self.condition()}, ptr {first}, ptr {second}")
            if self.chance(0.7)
            else first,
        )

    def at_the_brink(self, area: Area, index: Value) -> Area:
        """Adds a small index by way of a 32-bit sum that would wrap if its constant were moved."""
        zero = self.hidden_zero()
        if self.chance(0.5):
            wrapped = self.binary(
                "add", self.binary("add", self.binary("xor", zero, -64), index), 64
            )
            return self.offset(area, self.cast(self.random.choice(["zext", "sext"]), wrapped, I64))
        half = self.binary("add nsw", self.binary("xor", zero, -(1 << 30) - 64), 64)
        lowest = self.binary("add nsw", half, self.binary("xor", index, -(1 << 30)))
        return self.offset(self.offset(area, constant(I64, 1 << 31)), lowest)

    def address(self, area: Area, size: int, alignment: int) -> str:
        """In bounds as a sum, though a part of the sum may lie far outside."""
        room = (AREA_BYTES - size) // alignment
        forward = self.random.choice(["", "inbounds", "nuw", "inbounds nuw"])
        if not room or self.chance(0.4):
            area = self.offset(area, self.random.randint(0, room) * alignment, forward)
            return f"{area.pointer} {area.base}"
        span = 1 << self.random.randint(0, (room + 1).bit_length() - 1)
        fixed = self.random.randint(0, room + 1 - span) * alignment
        last = fixed + (span - 1) * alignment
        index = self.binary(
            "mul", self.selector(span) if self.chance(0.7) else self.below(span), alignment
        )
        index = self.resize(index, self.random.choice([I32, I64]))
        backward = self.binary("sub", constant(index.type, 0), index)
        if area.space <= 1 and self.chance(0.2):
            area = self.offset(self.at_the_brink(area, self.resize(index, I32)), fixed)
        elif self.chance(0.3):
            area = self.offset(self.offset(area, index, forward), fixed, forward)
        elif self.chance(0.2):
            area = self.offset(self.offset(area, last, forward), backward, "inbounds")
        else:
            index, fixed = (backward, last) if self.chance(0.3) else (index, fixed)
            if self.chance(0.5):
                far = self.random.choice([-1, 1]) * (
                    1 << self.random.choice([6, 8, 10, 11, 12, 13, 16, 20, 23, 24])
                )
                index, fixed = self.binary("sub", index, far), fixed + far
            area = self.offset(self.offset(area, index), fixed)
        return f"{area.pointer} {area.base}"

    def access(self, kind: Type, area: Area) -> str:
        alignment = self.random.choice([1, 2, 4, 4, 4, 8, 16])
        hint = ", !nontemporal !{i32 1}" * self.chance(0.05)
        return f"{self.address(area, kind.total_bits // 8, alignment)}, align {alignment}{hint}"

    def load_from(self, area: Area) -> None:
        kind = self.memory_type()
        loaded = self.value(
            kind, f"load {'volatile ' * self.chance(0.05)}{kind}, {self.access(kind, area)}"
        )
        self.absorb(self.storable(loaded))

    def load(self, _place: Place) -> None:
        area = self.any_area(self.areas)
        for _ in range(self.random.choice([1, 1, 2, 4])):
            self.load_from(area)

    def store(self, _place: Place) -> None:
        self.store_to(self.any_area(self.areas))

    def store_to(self, area: Area) -> None:
        kind, opcode = self.memory_type(), "store" + " volatile" * self.chance(0.05)
        for _ in range(self.random.choice([1, 1, 2, 4])):
            value = self.storable(self.operand(kind, self.random.randint(0, 1)))
            self.line(f"{opcode} {value}, {self.access(kind, area)}")

    def scoped(self, _place: Place) -> None:
        """Neighbouring words by way of two pointers, which only their scopes can tell apart."""
        area, first = self.any_area(self.areas), self.random.randrange(AREA_BYTES // 4 - 3)
        views = area, self.offset(area, self.hidden_zero())
        for _ in range(self.random.randint(3, 10)):
            word = first + self.random.randrange(4)
            view = self.offset(self.random.choice(views), 4 * word, "inbounds")
            others = ", ".join(_scope(other) for other in range(first, first + 4) if other != word)
            scopes = f", !alias.scope !{{{_scope(word)}}}, !noalias !{{{others}}}"
            place = f"{view.pointer} {view.base}, align 4{scopes * self.chance(0.9)}"
            with self.statement():
                if self.chance(0.5):
                    self.absorb(self.value(I32, f"load i32, {place}"))
                else:
                    self.line(f"store {self.operand(I32, 0)}, {place}")

    def copy(self, _place: Place) -> None:
        size = self.random.choice([1, 3, 4, 8, 12, 16, 23, 32])
        length = self.below(size + 1) if self.chance(0.25) else constant(I32, size)
        target, source = (
            self.address(area, size, 1) for area in self.random.choices(self.areas, k=2)
        )
        if self.chance(0.3):
            self.line(
                f"call void @llvm.memset({target}, {self.operand(I8, 0)}, {length}, i1 false)"
            )
        else:
            self.line(f"call void @llvm.memmove({target}, {source}, {length}, i1 false)")

    def ordering(self) -> str:
        scope = self.random.choice(["", 'syncscope("agent") ', 'syncscope("workgroup") '])
        return scope + self.random.choice(["monotonic", "monotonic", "acq_rel", "seq_cst"])

    def own_atomic(self, _place: Place) -> None:
        kind = Type(
            self.random.choice(
                [scalar for scalar in self.scalars if scalar in ("i8", "i16", "i32", "i64")]
            )
        )
        size = kind.bits // 8
        address = self.address(self.any_area(self.areas), size, size)
        if self.chance(0.15):
            self.absorb(self.value(kind, f"load atomic {kind}, {address} acquire, align {size}"))
            self.line(f"store atomic {self.operand(kind, 0)}, {address} release, align {size}")
            return
        if self.chance(0.2):
            seen = self.value(kind, f"load {kind}, {address}, align {size}")
            expected = self.binary("xor", seen, self.below(2, kind))
            operands = f"{address}, {expected}, {self.operand(kind, 0)}"
            pair = self.define(f"cmpxchg {operands} {self.ordering()} monotonic")
            self.absorb(self.value(kind, f"extractvalue {{{kind}, i1}} {pair}, 0"))
            self.absorb(self.value(I1, f"extractvalue {{{kind}, i1}} {pair}, 1"))
            return
        beyond_llc = ["usub_sat", "usub_cond"] * (not self.llc_judges)
        operation = self.random.choice(INTEGER_ATOMICS + beyond_llc)
        old = self.value(
            kind, f"atomicrmw {operation} {address}, {self.operand(kind, 0)} {self.ordering()}"
        )
        if self.chance(0.7):
            self.absorb(old)

    def float_atomic(self, _place: Place) -> None:
        """On small whole numbers, which no hardware rounds or flushes."""
        kind = self.random.choice(
            [Type("float"), Type("double"), Type("half"), Type("half", 2), Type("bfloat", 2)]
        )
        size = kind.total_bits // 8
        address = self.address(self.any_area(self.areas), size, size)
        first, second = (
            self.cast("uitofp", self.binary("or", self.below(16, kind.of("i32")), 1), kind)
            for _ in range(2)
        )
        self.line(f"store {first}, {address}, align {size}")
        operation = self.random.choice(["fadd", "fadd", "fsub", "fmax", "fmin", "fmaximum"])
        text = f"atomicrmw {operation} {address}, {second} {self.ordering()}"
        old = self.value(kind, text + NO_SURPRISES * self.chance(0.7))
        if self.chance(0.5):
            self.absorb(old)

    def guarded(self, _place: Place) -> None:
        """Short branches around accesses, whose addresses are wild in the lanes that skip them."""
        for _ in range(self.random.randint(1, 3)):
            area, kind, is_safe = self.any_area(self.areas), self.memory_type(16), self.condition()
            index = self.binary("shl", self.below(4), 4)
            area = self.offset(area, self.select(is_safe, index, constant(I32, 1 << 28)))
            place = f"{area.pointer} {area.base}, align {self.random.choice([4, 16])}"
            value, inner = self.storable(self.operand(kind, 0)), self.condition()
            result = self.new_variable(value, is_uniform=False)
            with self.when(is_safe):
                if self.chance(0.7):
                    self.write(result, self.value(kind, f"load {kind}, {place}"))
                with self.when(inner) if self.chance(0.3) else nullcontext():
                    if self.chance(0.5):
                        self.line(f"store {value}, {place}")
            self.absorb(self.storable(self.read(result)))

    def storable(self, value: Value) -> Value:
        return self.without_nans(value) if value.type.is_float else value

    def in_pieces(self, _place: Place) -> None:
        """Bytes or halves, loaded into one register or stored from one."""
        area, part = self.any_area(self.areas), self.random.choice([I8, I16])
        if self.chance(0.5):
            vector = self.leaf(Type("i16", 2))
            for index in self.random.sample(range(2), self.random.randint(1, 2)):
                loaded = self.value(part, f"load {part}, {self.access(part, area)}")
                half = self.resize(loaded, I16, self.random.choice(["zext", "sext"]))
                vector = self.value(vector.type, f"insertelement {vector}, {half}, i32 {index}")
            self.absorb(self.cast("bitcast", vector, I32))
            return
        whole, start = self.leaf(self.random.choice([I32, I64])), self.random.randrange(0, 56, 4)
        shifts = range(0, whole.type.bits, part.bits)
        for shift in self.random.sample(shifts, len(shifts)) if self.chance(0.5) else shifts:
            piece = self.resize(self.binary("lshr", whole, shift) if shift else whole, part)
            at = start + (shift // 8 if self.chance(0.9) else 0)
            alignment = math.gcd(at, 16)
            self.line(
                f"store {piece}, {area.pointer} {self.offset(area, at).base}, align {alignment}"
            )

    def aggregate(self, _place: Place) -> None:
        """Packed, since padding would be undefined."""
        kinds = self.random.choices([I8, I16, I32, I64, Type("i16", 2), Type("i8", 4)], k=2)
        both = f"<{{{kinds[0]}, [2 x {kinds[1]}]}}>"
        size = (kinds[0].total_bits + 2 * kinds[1].total_bits) // 8
        source, target = (
            f"{self.address(self.any_area(self.areas), size, 4)}, align 4" for _ in range(2)
        )
        paths = [(kinds[0], "0"), (kinds[1], "1, 0"), (kinds[1], "1, 1")]
        (read, read_path), (written, written_path) = self.random.choices(paths, k=2)
        old = self.define(f"load {both}, {source}")
        self.absorb(self.value(read, f"extractvalue {both} {old}, {read_path}"))
        new = self.define(f"insertvalue {both} {old}, {self.operand(written, 0)}, {written_path}")
        new = self.define(f"select {self.condition()}, {both} {new}, {both} {old}")
        self.line(f"store {both} {new}, {target}")

    def masked(self, _place: Place) -> None:
        kind, area = Type(self.random.choice(["i16", "i32"]), 4), self.any_area(self.areas)
        value, mask = self.operand(kind, 0), self.operand(kind.of("i1"), 1)
        load, store, pointer, base = "load", "store", area.pointer, area.base
        if self.chance(0.5):
            indexes = self.below(AREA_BYTES // 4, kind.of("i32"))
            base = self.define(f"getelementptr i32, {pointer} {base}, {indexes}")
            load, store, pointer = "gather", "scatter", f"<4 x {pointer}>"
        place = f"{pointer} align 4 {base}"
        if self.chance(0.5):
            self.absorb(
                self.value(kind, f"call {kind} @llvm.masked.{load}({place}, {mask}, {value})")
            )
        else:
            self.line(f"call void @llvm.masked.{store}({value}, {place}, {mask})")

    def walk(self, _place: Place) -> None:
        """A loop that steps a pointer until it meets another."""
        area, kind = self.any_area(self.areas), self.random.choice([I8, I16, I32, I64])
        step = self.random.choice([8, -8])
        start = self.offset(area, 0 if step > 0 else AREA_BYTES - 8)
        end = self.offset(start, self.binary("mul", self.binary("add", self.selector(4), 1), step))
        slot, head, done = self.alloca(area.pointer), self.name("walk"), self.name("done")
        self.line(f"store {area.pointer} {start.base}, ptr addrspace(5) {slot}")
        self.jump(head)
        self.label(head)
        here = Area(area.space, self.define(f"load {area.pointer}, ptr addrspace(5) {slot}"))
        with self.statement():
            self.absorb(self.value(kind, f"load {kind}, {area.pointer} {here.base}"))
        with self.statement():
            self.line(f"store {self.operand(kind, 0)}, {area.pointer} {here.base}")
        following = f"{area.pointer} {self.offset(here, step).base}"
        self.line(f"store {following}, ptr addrspace(5) {slot}")
        relation = self.random.choice(["ne", "ult" if step > 0 else "ugt"])
        self.fork(self.value(I1, f"icmp {relation} {following}, {end.base}"), head, done)
        self.label(done)
        numbers = (
            self.value(I32, f"ptrtoint {area.pointer} {at.base} to i32") for at in (here, area)
        )
        self.absorb(self.binary("sub", *numbers))

    def through_null(self, _place: Place) -> None:
        """Offset 0 in LDS or scratch is a real address, and not the flat null."""
        area = self.random.choice(self.areas)
        pointer = self.define(f"select {self.condition()}, ptr {self.flat(area)}, ptr null")
        with self.when(self.value(I1, f"icmp ne ptr {pointer}, null")):
            if area.space and self.chance(0.5):
                back = self.define(f"addrspacecast ptr {pointer} to {area.pointer}")
                self.load_from(Area(area.space, back))
            else:
                self.load_from(Area(0, pointer))

    def large_array(self, _place: Place) -> None:
        """It pushes spills past the reach of an offset field, or its size is known only late."""
        size, mark = self.random.choice([256, 256, 2304, 4352]), ""
        if self.chance(0.4):
            size, mark = 256, self.define("call ptr addrspace(5) @llvm.stacksave()")
            count = self.binary("add", self.resize(self.selector(64), I32), size)
            alignment = self.random.choice([16, 64])
            array = self.define(f"alloca i8, {count}, align {alignment}, addrspace(5)")
        else:
            array = self.alloca(f"[{size} x i8]", 16)
        window = self.offset(Area(5, array), self.random.choice([0, size - 256]))
        start = f"{window.pointer} align 16 {window.base}"
        self.line(f"call void @llvm.memset({start}, {self.operand(I8, 0)}, i32 256, i1 false)")
        self.line(f"store {self.leaf(Type('i32', 8))}, {window.pointer} {window.base}, align 16")
        length = (
            self.below(128) if self.chance(0.5) else constant(I32, self.random.randint(99, 170))
        )
        ends = ", ".join(
            f"{window.pointer} {self.offset(window, self.below(64)).base}" for _ in range(2)
        )
        self.line(f"call void @llvm.memmove({ends}, {length}, i1 false)")
        self.load_from(self.offset(window, self.binary("shl", self.below(4), 6)))
        if mark:
            self.line(f"call void @llvm.stackrestore(ptr addrspace(5) {mark})")
