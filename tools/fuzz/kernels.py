"""Whole kernels: their inputs, variables, callees and outputs."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from random import Random

from .accesses import AREA_BYTES, Area
from .expressions import SCALARS, Variable
from .functions import FunctionBuilder
from .ir import I1, I32, I64, Statement, Type, Value, constant, telling_bits
from .matrices import Accumulator, Matrices
from .statements import Place
from .wave import Target

HOST_FEATURES = [
    *filter(None, SCALARS), "vectors", "division", "intrinsics", "promises", "branches", "loops",
    "exits", "switches", "graphs", "private", "global", "lds", "flat", "pointers", "tables",
    "buffers", "frames", "atomics", "barriers", "calls", "hints", "pressure", "crowds", "ballast",
]  # fmt: skip
INPUT_BYTES = 8192
SHARED_BYTES = 80  # at the start of the output, for atomics that all work-items meet in
LARGEST_BUFFER = (1 << 31) - 2
BUFFER_TYPES = [Type("i8"), Type("i16"), I32, Type("i16", 2), Type("i32", 2), Type("i32", 4)]
BLOCKS = [
    (64, 1, 1), (128, 1, 1), (32, 1, 1), (37, 1, 1), (100, 1, 1), (5, 3, 6), (8, 9, 1), (1, 1, 1),
    (64, 2, 1), (32, 2, 2), (48, 2, 1),
]  # fmt: skip


@dataclass
class Kernel:
    """A kernel takes (ptr input, ptr output, i32, i64). Its text ends with its callees."""

    name: str
    program: Statement
    groups: int  # 0 for code that is only compiled
    block: tuple[int, int, int]
    input: bytes
    output_size: int
    scalars: tuple[int, int] = (0, 0)
    needs_gpu: bool = False
    host_source: str = ""  # C, where the host cannot use the kernel's own text
    run_flags: tuple[str, ...] = ()

    def text(self) -> str:
        return "\n".join(self.program.lines()) + "\n"


class KernelBuilder(Matrices):
    def __init__(self, seed: int, features: frozenset[str], target: Target) -> None:
        super().__init__(Random(seed), features, [], target)
        self.kernel_name = f"k{seed}"
        self.shape = self.random.choice(BLOCKS[:2] if self.llc_judges else BLOCKS)
        self.size, self.groups = math.prod(self.shape), self.random.randint(1, 2)
        self.uniform_argument = Value(I32, "%a")
        self.accumulators: list[Accumulator] = []
        self.globals: list[str] = []
        self.trail: list[Variable] = []
        self.output_size = SHARED_BYTES
        self.local = self.item = constant(I32, 0)
        self.shares_old_values = self.chance(0.5)
        self.shared_operation = self.random.choice(
            ["add", "sub", "xor", "or", "and", "min", "umax"]
        )

    def rules(self, place: Place) -> list[Callable[[Place], None]]:
        has = self.features.__contains__
        rules = [*super().rules(place), self.snapshot, self.fetch]
        rules += [self.sweep] * 2 * (has("loops") and place.depth < 3)
        rules += [self.shared_atomic] * has("atomics")
        rules += [self.exchange] * 2 * (has("barriers") and has("lds") and place.is_converged)
        rules += [self.look_up] * has("tables")
        rules += [self.through_fat_pointer] * 2 * (has("global") and has("buffers"))
        if has("lanes"):
            rules += [self.inline_asm] + [self.buffer_access] * 2
            rules += [self.through_lds] * (place.is_converged and self.target.generation == 9)
        if self.accumulators and place.is_converged:
            rules += [lambda _: self.matrix(self.accumulators)] * 4 + [self.matrix_loop] * 2
        return rules

    def label(self, name: str) -> None:
        """Leaves a trail: each block hashes a constant that the block before it left. Every join
        then has a phi that is uniform but for the way that lanes came."""
        super().label(name)
        if self.trail:
            mark, total = self.trail
            with self.statement():
                step = self.resize(self.read(mark), I32)
                self.write(total, self.binary("add", self.binary("mul", self.read(total), 3), step))
                is_computed = mark.type == I1 and self.chance(0.4)
                self.write(
                    mark,
                    self.condition()
                    if is_computed
                    else constant(mark.type, self.random.getrandbits(6)),
                )

    def input_value(self, kind: Type, is_uniform: bool, index: Value | None = None) -> Value:
        stored = kind.integers(max(8, 1 << (kind.bits - 1).bit_length()))
        if is_uniform and kind in (I32, I64) and self.chance(0.3):
            return Value(kind, "%a" if kind == I32 else "%b")
        area = self.offset(Area(1, "%in"), self.random.randrange(0, INPUT_BYTES // 2, 8))
        if index or not is_uniform:
            area = self.offset(area, self.binary("mul", index or self.item, 8))
        bits = self.value(stored, f"load {stored}, {area.pointer} {area.base}, align 8")
        if kind.is_float and self.chance(0.6):  # numbers of like size, whose sums say more
            return self.binary(
                "fmul",
                self.cast("sitofp", self.resize(bits, kind.of("i8")), kind),
                self.any_constant(kind),
            )
        return self.from_bits(self.resize(bits, kind.integers()), kind)

    def fetch(self, _place: Place) -> None:
        if self.chance(0.2):
            self.absorb(self.position())
            return
        variable = self.random.choice(self.variables)
        self.uniform_only = variable.is_uniform
        self.write(variable, self.input_value(variable.type, variable.is_uniform, self.below(64)))
        self.uniform_only = False

    def new_global(self, definition: str) -> str:
        name = f"@{self.kernel_name}.{self.name('g')[1:]}"
        self.globals.append(f"{name} = internal {definition}, align 16")
        return name

    def look_up(self, _place: Place) -> None:
        kind = Type(self.random.choice(["i16", "i32", "i64"]))
        count, space = AREA_BYTES * 8 // kind.bits, self.random.choice([1, 4])
        elements = ", ".join(str(self.any_constant(kind)) for _ in range(count))
        name = self.new_global(f"addrspace({space}) constant [{count} x {kind}] [{elements}]")
        self.load_from(Area(space, name))

    def output_area(self, size: int) -> Area:
        size = -(-size // 16) * 16
        area = self.offset(
            self.offset(Area(1, "%out"), self.binary("mul", self.item, size)), self.output_size
        )
        self.output_size += size * self.size * self.groups
        return area

    def show(self, value: Value) -> None:
        bits = self.to_bits(value)
        bits = self.resize(bits, bits.type.integers(max(8, 1 << (bits.type.bits - 1).bit_length())))
        area = self.output_area(bits.type.total_bits // 8)
        self.line(f"store {bits}, {area.pointer} {area.base}, align 16")

    def snapshot(self, _place: Place) -> None:
        self.show(self.read(self.random.choice(self.variables)))

    def shared_atomic(self, _place: Place) -> None:
        """All of a kernel's commute. Each old value is some other's new one, so that a hash of
        both cancels out in any order."""
        kind, operation = self.random.choice([I32, I64]), self.shared_operation
        self.uniform_only = self.chance(0.5)
        index = self.binary("shl", self.below(4), 3) if self.chance(0.3) else constant(I32, 0)
        area = self.offset(self.offset(Area(1, "%out"), index), 32 * (kind == I64))
        self.uniform_only = self.chance(0.3)
        value = self.operand(kind, 1) if self.chance(0.8) else constant(kind, 1)
        self.uniform_only = False
        address = f"{area.pointer} {area.base}"
        old = self.value(kind, f"atomicrmw {operation} {address}, {value} {self.ordering()}")
        if self.shares_old_values:
            extremes = {"min": "smin", "umax": "umax"}
            new = (
                self.overloaded(extremes[operation], old, value)
                if operation in extremes
                else self.binary(operation, old, value)
            )
            hashes = [
                self.binary("mul", self.binary("xor", end, 0x55), 0x9E3779B1) for end in (old, new)
            ]
            total = self.offset(Area(1, "%out"), 64)
            change = self.binary("xor", *hashes)
            self.define(f"atomicrmw xor {total.pointer} {total.base}, {change} monotonic")

    def sweep(self, place: Place) -> None:
        """A counted loop whose addresses step through the input, as in a real kernel."""
        kind, step = self.random.choice([I32, I32, I64]), self.random.choice([1, 1, 2, 3])
        self.uniform_only = self.chance(0.7)
        limit = (
            constant(kind, self.random.randint(1, 12)) if self.chance(0.4) else self.below(8, kind)
        )
        start = self.below(4, kind) if self.chance(0.3) else constant(kind, 0)
        is_converged = not limit.text.startswith("%") and not start.text.startswith("%")
        counter = self.new_variable(start, self.uniform_only)
        self.uniform_only = False
        head, done = self.name("sweep"), self.name("done")
        self.jump(head)
        self.label(head)
        index = self.read(counter)
        for _ in range(self.random.randint(1, 3)):
            with self.statement():
                self.load_run(index)
        inner = Place(place.depth + 2, (), place.is_converged and is_converged, place.is_structured)
        self.block(inner, self.random.randint(1, 2))
        following = self.binary(self.random.choice(["add", "add nsw", "add nuw nsw"]), index, step)
        self.write(counter, following)
        self.fork(
            self.compare(self.random.choice(["ult", "slt", "sle"]), following, limit), head, done
        )
        self.label(done)

    def load_run(self, index: Value) -> None:
        """Neighbouring elements, at an index that is linear in the loop's counter."""
        kind, flags = self.memory_type(16), self.random.choice(["", " nsw", " nuw nsw"])
        stride = constant(index.type, self.random.choice([1, 2, 4, 8]))
        if self.chance(0.3):
            stride = self.resize(self.binary("and", self.uniform_argument, 7), index.type)
        number = self.binary("mul" + flags, index, stride)
        if self.chance(0.7):
            number = self.binary("add" + flags, number, self.resize(self.item, index.type))
        size = 1 << (kind.total_bits // 8 - 1).bit_length()
        spacing = size * self.random.choice([1, 1, 3]) if size <= 4 else size
        for distance in self.random.sample(range(4), self.random.randint(1, 4)):
            element = self.binary("add" + flags, number, distance)
            element = self.resize(
                element,
                self.random.choice([element.type, I64]),
                self.random.choice(["sext", "zext"]),
            )
            opcode = "getelementptr" + " inbounds" * bool(flags)
            place = self.define(f"{opcode} [{spacing} x i8], ptr addrspace(1) %in, {element}")
            loaded = self.value(kind, f"load {kind}, ptr addrspace(1) {place}, align {size}")
            self.absorb(self.storable(loaded))

    def buffer(self, space: int, base: str, size: int) -> Area:
        flags = 0x31027000 if self.target.generation > 9 else 0x27000
        fields = f"ptr addrspace(1) {base}, i16 0, i64 {size}, i32 {flags}"
        call = f"call ptr addrspace({space}) @llvm.amdgcn.make.buffer.rsrc({fields})"
        return Area(space, self.define(call))

    def through_fat_pointer(self, _place: Place) -> None:
        """The work-item's own area, through one resource for all, or through one each."""
        start = self.binary("add", self.binary("mul", self.item, AREA_BYTES), SHARED_BYTES)
        area = (
            self.offset(
                self.buffer(7, "%out", LARGEST_BUFFER), start, self.random.choice(["", "nuw"])
            )
            if self.chance(0.7)
            else self.buffer(7, self.offset(Area(1, "%out"), start).base, AREA_BYTES)
        )
        for _ in range(self.random.randint(1, 3)):
            with self.statement():
                self.random.choice([self.load_from, self.store_to])(area)

    def buffer_access(self, _place: Place) -> None:
        """Through a resource, with idle lanes sent out of range as Triton does."""
        kind, is_load = self.random.choice(BUFFER_TYPES), self.chance(0.6)
        if is_load:
            base, size, offset = "%in", INPUT_BYTES // 2, self.binary("shl", self.below(256), 4)
        else:
            base, size = "%out", LARGEST_BUFFER
            offset = self.binary("add", self.binary("shl", self.item, 4), self.output_size)
            self.output_size += 16 * self.size * self.groups
        resource = self.buffer(8, base, size).base
        offset = self.binary("add", offset, self.random.choice([0, 16, 2048, 4096]) * is_load)
        offset = self.select(self.condition(), offset, constant(I32, 1 << 31))
        scalar_offset = self.binary(
            "and", self.uniform_argument, 48 * (is_load and self.chance(0.3))
        )
        place = f"ptr addrspace(8) {resource}, {offset}, {scalar_offset}, i32 0"
        name = "@llvm.amdgcn.raw.ptr.buffer"
        if is_load:
            self.absorb(self.value(kind, f"call {kind} {name}.load({place})"))
        elif self.chance(0.3):
            operation = self.random.choice(["add", "umax", "swap", "xor"])
            operand = self.expression(I32, 1)
            self.define(f"call i32 {name}.atomic.{operation}({operand}, {place})")
        else:
            self.line(f"call void {name}.store({self.expression(kind, 1)}, {place})")

    def through_lds(self, _place: Place) -> None:
        """Each wave loads a row straight into LDS, and each lane reads some other's word."""
        rows = Area(3, self.new_global(f"addrspace(3) global [{self.size} x i32] poison"))
        first = self.overloaded("amdgcn.readfirstlane", self.local)
        row = self.offset(rows, self.binary("shl", first, 2))
        source = self.offset(Area(1, "%in"), self.binary("shl", self.below(256), 2))
        ends = f"{source.pointer} {source.base}, {row.pointer} {row.base}"
        self.barrier()
        self.line(f"call void @llvm.amdgcn.global.load.lds({ends}, i32 4, i32 0, i32 0)")
        self.barrier()
        word = self.offset(rows, self.binary("shl", self.below(self.size), 2))
        self.absorb(self.value(I32, f"load i32, {word.pointer} {word.base}"))

    def barrier(self) -> None:
        self.line('fence syncscope("workgroup") release')
        self.line("call void @llvm.amdgcn.s.barrier()")
        self.line('fence syncscope("workgroup") acquire')

    def lds_area(self, owner: Value) -> Area:
        return self.offset(
            Area(3, f"@{self.kernel_name}.lds"), self.binary("mul", owner, AREA_BYTES)
        )

    def exchange(self, _place: Place) -> None:
        self.barrier()
        self.uniform_only = self.chance(0.3)
        owner = self.below(self.size)
        self.uniform_only = False
        if "global" in self.features and self.chance(0.4):
            first = self.binary("mul", self.call(I32, "amdgcn.workgroup.id.x"), self.size)
            start = self.binary("mul", self.binary("add", first, owner), AREA_BYTES)
            self.load_from(self.offset(self.offset(Area(1, "%out"), start), SHARED_BYTES))
        else:
            self.load_from(self.lds_area(owner))
        self.barrier()

    def find_item(self) -> None:
        for axis, size in reversed(list(zip("xyz", self.shape, strict=True))):
            if size > 1:
                self.local = self.binary(
                    "add",
                    self.binary("mul", self.local, size),
                    self.call(I32, f"amdgcn.workitem.id.{axis}"),
                )
        self.item = self.binary(
            "add",
            self.binary("mul", self.call(I32, "amdgcn.workgroup.id.x"), self.size),
            self.local,
        )

    def make_areas(self) -> None:
        if "global" in self.features:
            self.areas.append(self.output_area(AREA_BYTES))
        if "lds" in self.features:
            self.areas.append(self.lds_area(self.local))
        for _ in range(self.random.randint(1, 2) * ("private" in self.features)):
            self.areas.append(
                Area(
                    5, self.alloca(self.random.choice(["[16 x i32]", "[64 x i8]", "[8 x i64]"]), 16)
                )
            )
        for area in self.areas:
            with self.statement() if area.space == 1 else nullcontext():  # the output starts as 0
                value = self.input_value(Type("i32", AREA_BYTES // 4), is_uniform=False)
                self.line(f"store {value}, {area.pointer} {area.base}, align 16")

    def make_variables(self) -> None:
        is_crowded = "pressure" in self.features and self.chance(0.5)
        uniform_share = self.random.choice([0.1, 0.4, 0.8])
        kinds = [
            self.any_type()
            for _ in range(
                self.random.randint(20, 70) if is_crowded else self.random.randint(3, 10)
            )
        ]
        if "matrix" in self.features and self.accumulator_types():
            for kind in self.random.choices(self.accumulator_types(), k=2) * self.random.randint(
                1, 3
            ):
                value = self.input_value(kind, is_uniform=False)
                self.accumulators.append(Accumulator(self.new_variable(value, is_uniform=False)))
        if "crowds" in self.features:  # more than the VGPRs hold, or their lanes
            wide = [Type("i32", 32), Type("i32", 32), Type("float", 32)]
            kinds += self.random.choices(wide, k=self.random.randint(6, 18))
        for index, kind in enumerate(kinds):
            is_uniform = index > 0 and self.chance(uniform_share)
            self.variables.append(self.new_variable(self.any_constant(kind), is_uniform))
            with self.statement():
                if self.chance(0.9):
                    self.write(self.variables[-1], self.input_value(kind, is_uniform))
        self.variables += [accumulator.variable for accumulator in self.accumulators[:1]]
        if self.chance(0.5):
            kinds = [self.random.choice([I1, I32, I32]), I32]
            self.trail = [self.new_variable(constant(kind, 0), is_uniform=True) for kind in kinds]

    def make_callees(self) -> list[Statement]:
        functions = []
        for index in range(self.random.randint(1, 3) * ("calls" in self.features)):
            callee = self.any_callee(f"@{self.kernel_name}.f{index}")
            for name in callee.names:
                builder = FunctionBuilder(
                    self.random, self.features, self.callees[-1:], self.target
                )
                functions.append(builder.build(callee, name, bool(self.areas)))
            self.callees.append(callee)
        return functions

    def take_ballast(self) -> list[tuple[Value, str]]:
        """Values that the host never sees. They push the others into high registers, or out."""
        ballast = []
        for bank, counts in (("v", [0, 16, 16, 28, 31, 40]), ("s", [0, 0, 8, 11, 20])):
            for _ in range(self.random.choice(counts) * ("ballast" in self.features)):
                value = Value(Type("i32", 8), self.name("ballast"))
                self.line(f'{value.text} = call {value.type} asm sideeffect "", "={bank}"()')
                ballast.append((value, bank))
        return ballast

    def attributes(self) -> str:
        sizes = ", ".join(f"i32 {size}" for size in self.shape)
        is_exact = self.chance(0.3)
        choices = {
            f'"amdgpu-flat-work-group-size"="{self.size if is_exact else 1},{self.size}"': 0.7,
            f'"amdgpu-waves-per-eu"="{self.random.choice(["1,1", "2,2", "2", "4"])}"': 0.15,
            '"uniform-work-group-size"="true"': 0.3,
            f"!reqd_work_group_size !{{{sizes}}}": is_exact,
        }
        return " ".join(text for text, probability in choices.items() if self.chance(probability))

    def show_everything(self) -> None:
        accumulated = [accumulator.variable for accumulator in self.accumulators]
        for variable in dict.fromkeys(self.variables + accumulated + self.trail):
            with self.statement():
                self.show(self.read(variable))
        for area in self.areas:
            with self.statement():
                kind = Type("i32", AREA_BYTES // 4)
                self.show(self.value(kind, f"load {kind}, {area.pointer} {area.base}, align 16"))

    def build(self) -> Kernel:
        self.find_item()
        self.make_areas()
        functions = self.make_callees()
        ballast = self.take_ballast()
        self.make_variables()
        may_return = (
            "exits" in self.features and "barriers" not in self.features and not self.llc_judges
        )
        self.budget = self.random.randint(4, 40)
        self.block(Place(exits=("%end", "%return") * may_return), self.budget)
        self.jump("%end")
        self.label("%end")
        self.show_everything()
        for value, bank in ballast:
            with self.statement():
                self.line(f'call void asm sideeffect "", "{bank}"({value})')
        self.line("ret void")
        self.label("%return")
        self.line("ret void")

        inreg, noalias = " inreg" * self.chance(0.2), " noalias" * self.chance(0.7)
        pointer = f"ptr addrspace(1){inreg}{noalias}"
        parameters = f"{pointer} readonly %in, {pointer} %out, i32{inreg} %a, i64 %b"
        header = f"define amdgpu_kernel void @{self.kernel_name}({parameters}) {self.attributes()}"
        array = f"[{self.size * AREA_BYTES} x i8]"
        lds = f"@{self.kernel_name}.lds = internal addrspace(3) global {array} poison, align 16"
        program = Statement(
            [*[lds] * ("lds" in self.features), *self.globals, self.assemble(header), *functions]
        )
        scalars = telling_bits(self.random, I32), telling_bits(self.random, I64)
        return Kernel(
            self.kernel_name,
            program,
            self.groups,
            self.shape,
            _input(self.random.randrange(16)),
            self.output_size,
            scalars,
            self.llc_judges,
            run_flags=("--steps=20000000", "--stack=65536"),
        )


@cache
def _input(seed: int) -> bytes:
    random, words = Random(seed), []
    for _ in range(INPUT_BYTES // 8):
        kind = Type(
            random.choice(["i8", "i16", "i32", "i32", "i64", "i64", "half", "float", "double"])
        )
        words += [
            telling_bits(random, kind).to_bytes(kind.bits // 8, "little")
            for _ in range(64 // kind.bits)
        ]
    return b"".join(words)
