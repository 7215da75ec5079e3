"""Float operations that expand, against exact fractions; in both denormal modes."""

import ctypes
import math
from fractions import Fraction
from random import Random

from harness import LANES, Kernel, main


class Format:
    def __init__(self, name, suffix, exponent_bits, fraction_bits):
        self.name, self.suffix, self.fraction_bits = name, suffix, fraction_bits
        self.bias = (1 << exponent_bits - 1) - 1
        self.sign = 1 << exponent_bits + fraction_bits
        self.infinity = self.sign - (1 << fraction_bits)
        self.nan = self.infinity | 1 << fraction_bits - 1

    def decode(self, bits):
        exponent, fraction = divmod(bits % self.sign, 1 << self.fraction_bits)
        if bits % self.sign >= self.infinity:
            size = math.nan if fraction else math.inf
        else:
            whole = fraction + (bool(exponent) << self.fraction_bits)
            size = math.ldexp(whole, max(exponent, 1) - self.bias - self.fraction_bits)
        return -size if bits & self.sign else size

    def encode(self, number, rounding=round):
        if isinstance(number, float) and (number == 0 or not math.isfinite(number)):
            size = 0 if number == 0 else self.nan if math.isnan(number) else self.infinity
            return size | self.sign * (math.copysign(1, number) < 0)
        size = abs(Fraction(number))
        exponent = size.numerator.bit_length() - size.denominator.bit_length()
        exponent = (
            max(exponent - (size < Fraction(2) ** exponent), 1 - self.bias)
            if size
            else 1 - self.bias
        )
        whole = abs(rounding(Fraction(number) * Fraction(2) ** (self.fraction_bits - exponent)))
        bits = (exponent + self.bias - 1 << self.fraction_bits) + whole
        return min(bits, self.infinity) | self.sign * (number < 0)

    def is_denormal(self, bits):
        return 0 < bits % self.sign < 1 << self.fraction_bits

    def matcher(self, ulps=0):
        def matches(found, wanted):
            if wanted % self.sign > self.infinity:
                return found % self.sign > self.infinity
            return abs(found - wanted) <= ulps

        return matches

    def sample(self, random):
        top = self.infinity >> self.fraction_bits
        near = min(max(self.bias + random.randint(-8, random.choice([8, 70])), 0), top)
        exponent = random.choice([near] * 5 + [random.randint(0, top)] * 3 + [0, 1, top - 1, top])
        cut = random.choice([0, 0, random.randint(0, self.fraction_bits), self.fraction_bits])
        fraction = random.getrandbits(self.fraction_bits) >> cut << cut
        return random.choice([0, self.sign]) | exponent << self.fraction_bits | fraction


F16, BF16 = Format("half", "f16", 5, 10), Format("bfloat", "bf16", 8, 7)
F32, F64 = Format("float", "f32", 8, 23), Format("double", "f64", 11, 52)
FORMATS = [F16, BF16, F32, F64]


def is_ordinary(*numbers):
    return all(math.isfinite(number) and number != 0 for number in numbers)


def quotient(a, b):
    if is_ordinary(a, b):
        return Fraction(a) / Fraction(b)
    return a / b if b != 0 else a * math.copysign(math.inf, b)


def remainder(a, b):
    return math.nan if math.isinf(a) or b == 0 else math.fmod(a, b)


def root(a):
    if a < 0 or not is_ordinary(a):
        return math.nan if a < 0 else a
    return Fraction(math.isqrt(int(Fraction(a) * 4**700)), 2**700)


def round_away(a):
    return math.copysign(int(abs(Fraction(a)) + Fraction(1, 2)), a) if math.isfinite(a) else a


def extremum(choose, nan_wins):
    def apply(a, b):
        if math.isnan(a) or math.isnan(b):
            return math.nan if nan_wins else b if math.isnan(a) else a
        return choose(a, b, key=lambda x: (x, math.copysign(1, x)))

    return apply


def logarithm(function):
    return lambda a: math.nan if a < 0 else -math.inf if a == 0 else function(a)


def exponential(base):
    return lambda a: math.inf if a > 200 else base**a


# The operand count, the exact result, and the error allowed in ulps.
INTRINSICS = {
    "sqrt": (1, root, 0),
    "round": (1, round_away, 0),
    "copysign": (2, math.copysign, 0),
    "minimum": (2, extremum(min, True), 0),
    "maximum": (2, extremum(max, True), 0),
    "minimumnum": (2, extremum(min, False), 0),
    "maxnum": (2, extremum(max, False), 0),
    "exp": (1, exponential(math.e), 2),
    "exp2": (1, exponential(2.0), 1),
    "exp10": (1, exponential(10.0), 2),
    "log": (1, logarithm(math.log), 2),
    "log2": (1, logarithm(math.log2), 1),
    "log10": (1, logarithm(math.log10), 2),
}
INSTRUCTIONS = {"fdiv": quotient, "frem": remainder}

RELATIONS = {
    "olt": lambda a, b: a < b,
    "oge": lambda a, b: a >= b,
    "ule": lambda a, b: not a > b,
    "ugt": lambda a, b: not a <= b,
    "oeq": lambda a, b: a == b,
}
C_POWER = ctypes.CFUNCTYPE(*[ctypes.c_double] * 3)(("pow", ctypes.CDLL("libm.so.6")))


class Builder:
    def __init__(self, seed):
        self.random, self.flushes = Random(seed), seed % 4 in (1, 2)
        attributes = '"denormal-fp-math"="preserve-sign,preserve-sign"' * self.flushes
        self.kernel = Kernel(seed % 2 == 1, attributes)

    def load(self, form):
        lanes = [form.sample(self.random) for _ in range(LANES)]
        if self.flushes:
            lanes = [bits & form.sign if form.is_denormal(bits) else bits for bits in lanes]
        return self.kernel.load(form.name, lanes), [form.decode(bits) for bits in lanes]

    def expect(self, form, value, numbers, ulps=0, rounding=round):
        value.lanes = [form.encode(number, rounding) for number in numbers]
        if self.flushes:
            smallest = 1 << form.fraction_bits
            value.lanes = [
                None if 0 < bits % form.sign <= smallest else bits for bits in value.lanes
            ]
        self.kernel.expect(value, form.matcher(ulps))

    def arithmetic(self, form):
        (a, left), (b, right) = self.load(form), self.load(form)
        for name, exact in INSTRUCTIONS.items():
            self.expect(
                form, self.kernel.emit(form.name, f"{name} {a}, {b.name}"), map(exact, left, right)
            )
        for name, (count, exact, ulps) in INTRINSICS.items():
            if form is not F64 or not ulps:
                result = self.kernel.call(form.name, f"{name}.{form.suffix}", [a, b][:count])
                self.expect(form, result, map(exact, *[left, right][:count]), ulps)

    def load_numbers(self, form, sizes):
        signs = self.random.choices([1.0, -1.0], k=LANES)
        lanes = [form.encode(sign * self.random.choice(sizes)) for sign in signs]
        return self.kernel.load(form.name, lanes), [form.decode(bits) for bits in lanes]

    def powers(self, form):
        """Of powers of two, whose logarithms are exact."""
        a, bases = self.load_numbers(form, [0, 0.25, 1, 2, 8, math.inf, math.nan])
        b, exponents = self.load_numbers(form, [0, 0.5, 1, 1.5, 2, 3, 2048, math.inf, math.nan])
        result = self.kernel.call(form.name, f"pow.{form.suffix}", [a, b])
        self.expect(form, result, map(C_POWER, bases, exponents), ulps=1)
        counts = [self.random.randint(-4, 5) for _ in bases]
        count = self.kernel.load("i32", [n % (1 << 32) for n in counts])
        result = self.kernel.call(form.name, f"powi.{form.suffix}.i32", [a, count])
        self.expect(form, result, map(C_POWER, bases, counts), ulps=1)

    def sines(self, form):
        """The error is absolute: that of the angle, once it is in turns."""
        a, angles = self.load_numbers(form, [self.random.uniform(0, 4) for _ in range(LANES)])
        bound = 4 / 2**form.fraction_bits
        both = self.kernel.call(f"{{{form.name}, {form.name}}}", f"sincos.{form.suffix}", [a])
        for index, exact in enumerate([math.sin, math.cos]):
            lanes = [form.encode(exact(angle)) for angle in angles]
            for result in (
                self.kernel.call(form.name, f"{exact.__name__}.{form.suffix}", [a], lanes),
                self.kernel.emit(form.name, f"extractvalue {both}, {index}", lanes),
            ):
                self.kernel.expect(
                    result, lambda x, y: abs(form.decode(x) - form.decode(y)) < bound
                )

    def move(self, form, a, b):
        kernel, name = self.kernel, form.name
        pairs = list(zip(a.lanes, b.lanes, strict=True))
        match self.random.randrange(5):
            case 0:
                return kernel.emit(name, f"fneg {a}", [x ^ form.sign for x in a.lanes])
            case 1:
                return kernel.call(
                    name, f"fabs.{form.suffix}", [a], [x % form.sign for x in a.lanes]
                )
            case 2:
                lanes = [x % form.sign | y & form.sign for x, y in pairs]
                return kernel.call(name, f"copysign.{form.suffix}", [a, b], lanes)
            case 3:
                relation, holds = self.random.choice(list(RELATIONS.items()))
                test = kernel.emit("i1", f"fcmp {relation} {a}, {b.name}")
                lanes = [x if holds(form.decode(x), form.decode(y)) else y for x, y in pairs]
                is_unsure = self.flushes and any(map(form.is_denormal, a.lanes + b.lanes))
                return a if is_unsure else kernel.emit(name, f"select {test}, {a}, {b}", lanes)
            case _:
                pair, integer = f"<2 x {name}>", f"i{2 * form.sign.bit_length()}"
                both = kernel.emit(pair, f"insertelement {pair} poison, {a}, i32 0")
                both = kernel.emit(pair, f"insertelement {both}, {b}, i32 1")
                both = kernel.emit(pair, f"fneg {both}")
                lanes = [(y ^ form.sign) * 2 * form.sign | x ^ form.sign for x, y in pairs]
                kernel.expect(
                    kernel.emit(integer, f"bitcast {both} to {integer}", lanes), int.__eq__
                )
                return kernel.emit(
                    name, f"extractelement {both}, i32 1", [y ^ form.sign for _, y in pairs]
                )

    def moves(self, form):
        """These keep every other bit: of signalling NaNs, and of denormals in either mode."""
        odd = [form.infinity + 1, form.nan + 1, form.sign, 0, *[1] * self.random.randrange(2)]
        sizes = [*odd, form.encode(1), form.encode(2.5)]
        values = [
            self.kernel.load(form.name, [
                self.random.choice(sizes) ^ self.random.choice([0, form.sign]) for _ in range(LANES)
            ])
            for _ in range(3)
        ]  # fmt: skip
        for _ in range(12):
            values.append(self.move(form, *self.random.choices(values, k=2)))
        for value in values[3::2]:
            self.kernel.expect(value, int.__eq__)

    def share_divisor(self):
        """In every other lane the quotient is a tie between denormals."""
        divisors = [F32.sample(self.random) for _ in range(LANES)]
        divisors[::2] = [F32.encode(self.random.randrange(2, 999, 4)) for _ in divisors[::2]]
        divisors = [0 if self.flushes and F32.is_denormal(bits) else bits for bits in divisors]
        b, right = self.kernel.load("float", divisors), [F32.decode(bits) for bits in divisors]
        dividends = [self.load(F32) for _ in range(4)]
        if not self.flushes:
            ties = [
                F32.encode(Fraction(y) * self.random.randrange(1, 999, 2) / 2**150)
                if is_ordinary(y)
                else 0
                for y in right
            ]
            dividends.append((self.kernel.load("float", ties), [F32.decode(bits) for bits in ties]))
        for a, left in dividends:
            self.expect(
                F32, self.kernel.emit("float", f"fdiv {a}, {b.name}"), map(quotient, left, right)
            )

    def take_apart(self, form):
        kernel, name, (a, numbers) = self.kernel, form.name, self.load(form)
        both = kernel.call(f"{{{name}, i32}}", f"frexp.{form.suffix}.i32", [a])
        self.expect(
            form, kernel.emit(name, f"extractvalue {both}, 0"), [math.frexp(x)[0] for x in numbers]
        )
        exponents = [math.frexp(x)[1] % (1 << 32) if math.isfinite(x) else None for x in numbers]
        kernel.expect(kernel.emit("i32", f"extractvalue {both}, 1", exponents), int.__eq__)

        both = kernel.call(f"{{{name}, {name}}}", f"modf.{form.suffix}", [a])
        for index in range(2):
            self.expect(
                form,
                kernel.emit(name, f"extractvalue {both}, {index}"),
                [math.modf(x)[index] for x in numbers],
            )

        shifts = [self.random.choice([-70000, 70000, *range(-40, 40)]) for _ in numbers]
        shift = kernel.load("i32", [n % (1 << 32) for n in shifts])
        scaled = [
            Fraction(x) * Fraction(2) ** n if is_ordinary(x) else x
            for x, n in zip(numbers, shifts, strict=True)
        ]
        self.expect(form, kernel.call(name, f"ldexp.{form.suffix}.i32", [a, shift]), scaled)

        nearest = [int(round_away(x)) % (1 << 64) if abs(x) < 2.0**62 else None for x in numbers]
        kernel.expect(kernel.call("i64", f"llround.i64.{form.suffix}", [a], nearest), int.__eq__)
        is_positive_normal = [int(2.0 ** (1 - form.bias) <= x < math.inf) for x in numbers]
        kernel.expect(
            kernel.call("i1", f"is.fpclass.{form.suffix}", [a, "i32 256"], is_positive_normal),
            int.__eq__,
        )

    def round_directed(self, form, narrow):
        a, numbers = self.load(form)
        largest = narrow.decode(narrow.infinity - 1)
        for mode, rounding in (
            ("upward", math.ceil),
            ("downward", math.floor),
            ("towardzero", math.trunc),
        ):
            name = f"fptrunc.round.{narrow.suffix}.{form.suffix}"
            result = self.kernel.call(narrow.name, name, [a, f'metadata !"round.{mode}"'])
            # Rounding towards zero never reaches an infinity.
            bounded = [
                math.copysign(largest, x)
                if largest < abs(x) < math.inf and not rounding(math.copysign(0.5, x))
                else x
                for x in numbers
            ]
            self.expect(narrow, result, bounded, rounding=rounding)

    def resize(self, form):
        a, numbers = self.load(form)
        for other in FORMATS:
            if other.sign != form.sign:
                name = "fpext" if other.sign > form.sign else "fptrunc"
                self.expect(
                    other, self.kernel.emit(other.name, f"{name} {a} to {other.name}"), numbers
                )

    def integers(self, form, bits):
        random, kind = self.random, f"i{bits}"
        a, numbers = self.load(form)
        for sign, least in (("s", -(1 << bits - 1)), ("u", 0)):
            most = least + (1 << bits) - 1
            wholes = [0 if math.isnan(x) else int(min(max(x, least), most)) for x in numbers]
            lanes = [whole % (1 << bits) for whole in wholes]
            saturated = self.kernel.call(kind, f"fpto{sign}i.sat.{kind}.{form.suffix}", [a], lanes)
            self.kernel.expect(saturated, lambda found, wanted: found % (1 << bits) == wanted)

            # Ties, and their neighbours, at any place.
            wholes = [
                (
                    (
                        random.getrandbits(form.fraction_bits + 1) * 2 + 1
                        << bits
                        >> random.randrange(2 * bits)
                    )
                    + random.randint(-1, 1)
                    - least
                )
                % (1 << bits)
                + least
                for _ in range(LANES)
            ]
            source = self.kernel.load(kind, [whole % (1 << bits) for whole in wholes])
            self.expect(
                form, self.kernel.emit(form.name, f"{sign}itofp {source} to {form.name}"), wholes
            )


def build(seed):
    builder = Builder(seed)
    for form in FORMATS:
        builder.arithmetic(form)
        builder.moves(form)
        builder.resize(form)
        builder.take_apart(form)
        builder.integers(form, builder.random.choice([8, 16, 24, 32, 33, 64, 64, 100, 128, 192]))
    for form in (F16, BF16, F32):
        builder.powers(form)
        builder.sines(form)
    builder.share_divisor()
    if not builder.flushes:
        for form, narrow in ((F32, F16), (F32, BF16), (F64, F32), (F64, F16)):
            builder.round_directed(form, narrow)
    return builder.kernel


main(build)
