"""Statements that only a GPU can run: across lanes, and AMD's own arithmetic."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from .calls import Callee, Calls
from .ir import FLOAT, I1, I16, I32, I64, Type, Value, constant
from .statements import Place


@dataclass(frozen=True)
class Target:
    gpu: str
    wave_size: int

    @property
    def generation(self) -> int:
        return int(self.gpu[3:-2])


CDNA = ("gfx90a", "gfx942", "gfx950")
RDNA = ("gfx1010", "gfx1030", "gfx1100", "gfx1151", "gfx1201")
GPUS = ("gfx900", *CDNA, *RDNA)
FP8 = ("gfx942", "gfx950", "gfx1201")
# Name, result, then arguments; `i32:4` is a constant in range(4). llc misfolds ubfe at offset 0.
INSTRUCTIONS = {
    GPUS: """
        perm i32 i32 i32 i32; alignbyte i32 i32 i32 i32; lerp i32 i32 i32 i32; sffbh i32 i32;
        sad.u8 i32 i32 i32 i32; sad.hi.u8 i32 i32 i32 i32; sad.u16 i32 i32 i32 i32;
        msad.u8 i32 i32 i32 i32; qsad.pk.u16.u8 i64 i64 i32 i64; mqsad.pk.u16.u8 i64 i64 i32 i64;
        mul.u24 i32 i32 i32; mul.i24 i32 i32 i32;
        mulhi.u24 i32 i32 i32; mulhi.i24 i32 i32 i32; mbcnt.lo i32 i32 i32; mbcnt.hi i32 i32 i32;
        ubfe i32 i32 i32:1:16 i32:16; sbfe i32 i32 i32:16 i32:16;
        cvt.pkrtz 2xhalf float float; cvt.pknorm.i16 2xi16 float float; cvt.off.f32.i4 float i32;
        cvt.pknorm.u16 2xi16 float float; cvt.pk.u16 2xi16 i32 i32; cvt.pk.i16 2xi16 i32 i32;
        cvt.pk.u8.f32 i32 float i32:4 i32; fract float float; fract double double;
        fract half half; frexp.exp i32 float; frexp.exp i16 half; frexp.mant double double;
        class i1 float i32; class i1 half i32; class i1 double i32; cubeid float float float float;
        cubema float float float float; div.fixup float float float float;
        div.fmas float float float float i1; div.fmas double double double double i1""",
    (*CDNA, *RDNA[1:]): """
        udot4 i32 i32 i32 i32 i1:2; udot8 i32 i32 i32 i32 i1:2; sdot4 i32 i32 i32 i32 i1:2;
        fdot2 float 2xhalf 2xhalf float i1:1""",
    (*CDNA, "gfx1030"): "sdot2 i32 2xi16 2xi16 i32 i1:2; udot2 i32 2xi16 2xi16 i32 i1:2",
    RDNA[2:]: """
        sudot4 i32 i1:2 i32 i1:2 i32 i32 i1:2; sudot8 i32 i1:2 i32 i1:2 i32 i32 i1:2;
        fdot2.f16.f16 half 2xhalf 2xhalf half; fdot2.f32.bf16 float 2xbfloat 2xbfloat float i1:1""",
    FP8: """
        cvt.pk.fp8.f32 i32 float float i32 i1:2; cvt.pk.bf8.f32 i32 float float i32 i1:2;
        cvt.f32.fp8 float i32 i32:4; cvt.f32.bf8 float i32 i32:4; cvt.pk.f32.fp8 2xfloat i32 i1:2;
        cvt.pk.f32.bf8 2xfloat i32 i1:2; cvt.sr.fp8.f32 i32 float i32 i32 i32:4;
        cvt.sr.bf8.f32 i32 float i32 i32 i32:4""",
    ("gfx950",): """
        bitop3 i32 i32 i32 i32 i32:256; bitop3 i16 i16 i16 i16 i32:256; prng.b32 i32 i32;
        ashr.pk.i8.i32 i16 i32 i32 i32; cvt.scalef32.f32.fp8 float i32 float i32:4;
        cvt.scalef32.pk.f16.fp4 2xhalf i32 float i32:4;
        cvt.scalef32.pk.fp8.f32 2xi16 2xi16 float float float i1:2;
        cvt.scalef32.pk.fp4.f32 i32 i32 float float float i32:4;
        cvt.scalef32.f16.bf8 2xhalf 2xhalf i32 float i32:4 i1:2;
        cvt.scalef32.pk32.f16.fp6 32xhalf 6xi32 float""",
}
DPP_CONTROLS = [0x1B, 0xB1, 0x00, 0x101, 0x104, 0x111, 0x112, 0x118, 0x121, 0x128, 0x140, 0x141]


def _type(word: str) -> Type:
    count, _, scalar = word.rpartition("x")
    return Type(scalar, int(count or 0))


class WaveStatements(Calls):
    def __init__(
        self, random: Random, features: frozenset[str], callees: list[Callee], target: Target
    ) -> None:
        super().__init__(random, features, callees)
        self.target = target

    def rules(self, place: Place) -> list[Callable[[Place], None]]:
        rules = super().rules(place)
        if "lanes" in self.features:
            rules += [self.amd_arithmetic] * 4 + [self.among_all_lanes] * 2 * place.is_converged
            rules += ([self.among_active_lanes] * 4 + [self.whole_wave]) * place.is_structured
        return rules

    def dpp(self, old: Value, value: Value, is_plain: bool = False) -> Value:
        extra = (
            [0x130, 0x134, 0x138, 0x13C, 0x142, 0x143]
            if self.target.generation == 9
            else [0x153, 0x161, 0x16F]
        )
        masks = (
            15 if is_plain or self.chance(0.6) else self.random.getrandbits(4) for _ in range(2)
        )
        immediates = [
            constant(I32, number) for number in (self.random.choice(DPP_CONTROLS + extra), *masks)
        ]
        return self.overloaded(
            "amdgcn.update.dpp", old, value, *immediates, constant(I1, self.chance(0.4))
        )

    def step_of_scan(self, value: Value) -> Value:
        """Idle lanes give the operation's identity, or nearly, so the two may be fused."""
        operation, identity = self.random.choice([
            ("add", 0), ("or", 0), ("and", -1), ("sub", 0), ("xor", 0), ("umin", -1), ("umax", 0),
            ("smax", 1 << 31), ("smin", (1 << 31) - 1), ("fadd", 1 << 31), ("fadd", 0),
        ])  # fmt: skip
        old = value if self.chance(0.2) else constant(I32, identity if self.chance(0.9) else 1)
        operands = [self.dpp(old, value), value if self.chance(0.5) else self.leaf(I32)]
        self.random.shuffle(operands)
        if operation == "fadd":
            return self.binary("fadd", *(self.cast("bitcast", bits, FLOAT) for bits in operands))
        return (self.overloaded if "m" in operation else self.binary)(operation, *operands)

    def among_active_lanes(self, _place: Place) -> None:
        value, mask = self.expression(I32, 1), Type(f"i{self.target.wave_size}")
        match self.random.randrange(7):
            case 0:
                result = self.call(mask, "amdgcn.ballot", self.condition())
                if self.chance(0.3):
                    result = self.overloaded("ctpop", result)
                elif self.chance(0.3):
                    flipped = self.binary("xor", result, self.any_constant(mask))
                    result = self.call(I1, "amdgcn.inverse.ballot", flipped)
            case 1:
                kind = self.random.choice([I32, I32, I16, I64, Type("i16", 2), Type("i32", 3)])
                result = self.overloaded("amdgcn.readfirstlane", self.convert(value, kind))
            case 2:
                kind = self.random.choice([I32, I32, I64])
                result = self.dpp(self.operand(kind, 0), self.convert(value, kind))
            case 3:
                result = self.step_of_scan(value)
            case 4:
                result = self.call(
                    I32, "amdgcn.ds.bpermute", self.binary("shl", self.below(32), 2), value
                )
            case 5:
                result = self.call(
                    I32, "amdgcn.ds.swizzle", value, constant(I32, self.random.randrange(0x8100))
                )
            case _:
                operation = self.random.choice(
                    ["umin", "umax", "min", "max", "add", "and", "or", "xor"]
                )
                value = self.binary("add", value, self.uniform_argument)  # llc errs on constants
                value = self.resize(value, self.random.choice([I32, I32, I64]), "sext")
                result = self.overloaded(f"amdgcn.wave.reduce.{operation}", value, constant(I32, 0))
        self.absorb(result)

    def whole_wave(self, _place: Place) -> None:
        """A partial scan that runs in the idle lanes too."""
        value = self.overloaded("amdgcn.set.inactive", self.expression(I32, 1), constant(I32, 0))
        for _ in range(self.random.randint(1, 3)):
            value = self.binary("add", value, self.dpp(constant(I32, 0), value, is_plain=True))
            if self.chance(0.3):  # by way of a carry, a product or a select
                wide = self.binary("mul", self.resize(value, I64), self.any_constant(I64))
                high = self.resize(self.binary("lshr", self.binary("add", wide, -5), 32), I32)
                value = self.select(self.compare("ult", high, value), high, value)
        self.absorb(self.overloaded("amdgcn.strict.wwm", value))

    def among_all_lanes(self, _place: Place) -> None:
        value, lane = self.expression(I32, 1), self.binary("and", self.uniform_argument, 31)
        lane = (
            lane
            if self.chance(0.5)
            else constant(I32, self.random.randrange(self.target.wave_size))
        )
        if self.target.gpu == "gfx950" and self.chance(0.4):
            name = f"amdgcn.permlane{self.random.choice([16, 32])}.swap"
            operands = f"{value}, {self.leaf(I32)}, i1 0, i1 0"
            pair = self.define(f"call {{i32, i32}} @llvm.{name}({operands})")
            for index in self.random.sample(range(2), self.random.randint(1, 2)):
                self.absorb(self.value(I32, f"extractvalue {{i32, i32}} {pair}, {index}"))
        elif self.target.generation > 9 and self.chance(0.2):
            picks = constant(I32, self.random.getrandbits(24))
            moved = self.overloaded("amdgcn.mov.dpp8", value, picks)
            self.absorb(self.binary("add", moved, self.leaf(I32)))
        elif self.target.generation > 9 and self.chance(0.4):
            selectors, flags = (
                (self.uniform_argument, self.any_constant(I32)),
                [constant(I1, 0)] * 2,
            )
            name = self.random.choice(["amdgcn.permlane16", "amdgcn.permlanex16"])
            self.absorb(self.overloaded(name, self.leaf(I32), value, *selectors, *flags))
        elif self.chance(0.5):
            self.absorb(self.overloaded("amdgcn.readlane", value, lane))
        else:
            self.absorb(self.overloaded("amdgcn.writelane", self.uniform_argument, lane, value))

    def amd_argument(self, word: str) -> Value:
        kind, *limits = word.split(":")
        if limits:
            return constant(_type(kind), self.random.randrange(*map(int, limits)))
        if _type(kind).is_float:
            return self.without_nans(self.float_operand(_type(kind), 0))
        return self.operand(_type(kind), self.random.randint(0, 1))

    def amd_arithmetic(self, _place: Place) -> None:
        rows = [
            row
            for gpus, text in INSTRUCTIONS.items()
            if self.target.gpu in gpus
            for row in text.split(";")
        ]
        name, result, *words = self.random.choice(rows).split()
        self.uniform_only = self.chance(0.25)
        arguments = [self.amd_argument(word) for word in words]
        self.uniform_only = False
        value = self.storable(self.call(_type(result), f"amdgcn.{name}", *arguments))
        self.show(value) if self.chance(0.5) else self.absorb(value)

    def inline_asm(self, _place: Place) -> None:
        has_agprs = self.target.gpu in CDNA
        text, constraints = self.random.choice([
            ("v_xor_b32 $0, $1, $2", "=v,v,v"),
            ("v_or_b32 $0, $0, $2", "=v,0,v"),
            ("v_not_b32 $0, $1\\0Av_and_b32 $0, $0, $2", "=&v,v,v"),
            ("v_mov_b32 v7, $1\\0Av_xor_b32 $0, v7, $2", "=v,v,v,~{v7}"),
            ("v_xor_b32 v3, v5, v2", "={v3},{v5},{v2}"),
            *[  # later GPUs have scalar hazards, which llc does not see in asm
                ("s_xor_b32 $0, $1, $2", "=s,s,s,~{scc}"),
                ("s_add_u32 $0, $1, $2", "={m0},s,s,~{scc}"),
                ("s_mov_b32 s9, $1\\0As_add_u32 $0, s9, $2", "=s,s,s,~{s9},~{scc}"),
                ("s_mov_b32 vcc_lo, $1\\0As_and_b32 $0, vcc_lo, $2", "=s,s,s,~{vcc},~{scc}"),
            ] * (self.target.generation < 11),
            *[("", "=a,0,v"), ("", "=a,0,a"), ("", "={a2},0,a,~{a0}")] * has_agprs,
        ])  # fmt: skip
        arguments = [self.operand(I32, 1), self.operand(I32, 0)]
        if text.startswith("s_"):
            arguments = [self.binary("add", self.uniform_argument, step) for step in (1, 77)]
        listed = ", ".join(map(str, arguments))
        self.absorb(self.value(I32, f'call i32 asm "{text}", "{constraints}"({listed})'))

    def small_numbers(self, kind: Type) -> Value:
        return (
            self.cast("uitofp", self.below(4, kind.of("i32")), kind)
            if kind.is_float
            else self.leaf(kind)
        )
