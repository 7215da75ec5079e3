"""What a seed stands for: some kernels, and the ways to compile them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from .expansions import EXPANSIONS, PAIRS, SLICES, Expansion, expansion_kernels
from .expressions import GPU_FEATURES
from .kernels import HOST_FEATURES, Kernel, KernelBuilder
from .outside import csmith_kernel, stress_function
from .runners import Setting
from .wave import CDNA, GPUS, RDNA, Target

MOST_KERNELS = 100  # in a module, so that a kernel's name shows its module's seed
RARE_FEATURES = {"lanes": 0.1, "matrix": 0.07, "crowds": 0.03, "ballast": 0.15, "frames": 0.1}
# llc crashes or errs on these too often to be the reference.
TOO_HARD_FOR_LLC = {"odd", "promises", "graphs", "frames", "buffers"}
PASSES = ["mem2reg"] * 4 + [
    "verify",
    "debugify,function(sroa,early-cse,simplifycfg,lcssa)",
    "mem2reg,gvn,jump-threading,loop-mssa(licm),slp-vectorizer",
    "default<O2>",
    "default<O3>",
    "default<Os>",
]


Plan = tuple[list[Kernel], list[Setting]]


@dataclass(frozen=True)
class Choices:
    gpus: Sequence[str] = GPUS
    features: Sequence[str] = (*HOST_FEATURES, *GPU_FEATURES)
    always: Sequence[str] = ()
    kernels: int = 32
    settings: int = 3


def choose_target(random: Random, gpus: Sequence[str]) -> Target:
    gpu = random.choice(gpus)
    return Target(gpu, 64 if gpu.startswith("gfx9") or random.random() < 0.3 else 32)


def choose_flags(random: Random, target: Target, features: frozenset[str]) -> tuple[str, ...]:
    """Budgets go down to what one instruction, or the calling convention, needs."""
    needs = {"matrix": 96, "calls": 64, "vectors": 48, "lanes": 32}
    least_vgprs = max(needs.get(name, 24) for name in (*features, ""))
    is_gfx9 = target.generation == 9
    flags = {
        f"--max-vgprs={least_vgprs + random.choice([0, 0, 8, 24])}": 0.3,
        f"--max-sgprs={(48 if 'calls' in features else 32) + random.choice([0, 8, 16])}": 0.3,
        f"--branch-bits={random.randint(5, 8)}": 0.15,
        random.choice(["-O0", "-O0", "-O1"]): 0.1,
        f"-amdgpu-mfma-vgpr-form={random.randrange(2)}": 0.4 * ("matrix" in features),
        f"-amdhsa-code-object-version={random.choice([4, 5])}": 0.1,
        f"-mattr={random.choice('+-')}xnack": 0.3 * is_gfx9,
        "-mattr=-sramecc": 0.3 * (target.gpu in CDNA),
        "-mattr=+cumode": 0.15 * (not is_gfx9),
    }
    return tuple(flag for flag, probability in flags.items() if random.random() < probability)


def generated(choices: Choices, seed: int) -> Plan:
    """Each module has only some of the features, so that each gets room."""
    random = Random(f"module {seed}")
    share = random.choice([0.2, 0.4, 0.7])
    features = frozenset(
        name for name in choices.features if random.random() < RARE_FEATURES.get(name, share)
    ) | frozenset(choices.always)
    if needs_gpu := not features.isdisjoint(GPU_FEATURES):
        features -= TOO_HARD_FOR_LLC
    with_matrices = [gpu for gpu in choices.gpus if gpu in CDNA or Target(gpu, 64).generation > 10]
    first = choose_target(random, ("matrix" in features and with_matrices) or choices.gpus)
    if needs_gpu and (first.gpu == "gfx1010" or (first.generation, first.wave_size) == (11, 64)):
        features -= {"calls"}  # there llc misses hazards that span a call
    seeds = range(seed * MOST_KERNELS, seed * MOST_KERNELS + min(choices.kernels, MOST_KERNELS))
    kernels = [KernelBuilder(number, features, first).build() for number in seeds]
    if needs_gpu:
        return kernels, [
            Setting(first, "mem2reg", choose_flags(random, first, features))
            for _ in range(choices.settings)
        ]
    gpus = choices.gpus
    if "buffers" in features:  # their resources have one of two layouts
        gpus = [gpu for gpu in gpus if (gpu in RDNA) == (first.gpu in RDNA)]
    targets = [first] + [choose_target(random, gpus) for _ in range(choices.settings - 1)]
    passes = random.choice(PASSES)
    return kernels, [
        Setting(target, passes, choose_flags(random, target, features)) for target in targets
    ]


def csmith(choices: Choices, seed: int) -> Plan:
    random = Random(seed)
    target = choose_target(random, choices.gpus)
    flags = choose_flags(random, target, frozenset(["calls"]))
    return [csmith_kernel(seed, target)], [Setting(target, "verify", flags)]


def stress(choices: Choices, seed: int) -> Plan:
    random = Random(seed)
    target = choose_target(random, choices.gpus)
    flags = choose_flags(random, target, frozenset(["calls"]))
    return [stress_function(seed)], [Setting(target, "verify", flags)]


def _on_some_gpus(choices: Choices, seed: int, family: list[Expansion]) -> list[Setting]:
    random, gpus = Random(seed), [gpu for gpu in choices.gpus if gpu in family[0].gpus]
    chosen = random.sample(gpus, min(choices.settings, len(gpus)))
    return [Setting(choose_target(random, [gpu])) for gpu in chosen]


def expansions(choices: Choices, seed: int) -> Plan:
    family = EXPANSIONS[seed % len(EXPANSIONS)]
    return expansion_kernels(family, seed, None), _on_some_gpus(choices, seed, family)


def pairs(choices: Choices, seed: int) -> Plan:
    """An odd stride meets each slice once, and a short run a spread of them."""
    turn, index = divmod(seed, len(PAIRS))
    kernels = expansion_kernels(PAIRS[index], seed, (turn * 37 - 1) % SLICES)
    return kernels, _on_some_gpus(choices, seed, PAIRS[index])


SOURCES = {
    "kernels": generated,
    "expansions": expansions,
    "pairs": pairs,
    "csmith": csmith,
    "stress": stress,
}
