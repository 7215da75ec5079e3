"""Prints how time grows from 20,000 to 200,000 instructions, for each shape or those named.

python3 bench/scaling.py [SHAPE...]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from common import WAVEC, seconds
from shapes import SHAPES

SMALL, LARGE = 20_000, 200_000
GPUS = ("gfx942", "gfx1100")


def megabytes(*command: object) -> float:
    """By GNU time, since a child of this process would inherit its peak."""
    timed = ["/usr/bin/time", "-f", "%M", *map(str, command)]
    return int(subprocess.run(timed, check=True, capture_output=True).stderr) / 1024


def cost(ir: Path, gpu: str) -> tuple[float, float]:
    command = (WAVEC, f"-mcpu={gpu}", ir, "-o", ir.with_suffix(".hsaco"))
    memory = megabytes(*command)
    return min(seconds(*command) for _ in range(2)), memory


def row(name: str, folder: Path) -> str:
    """Each cell is the worse of the GPUs."""
    small, large = folder / "small.ll", folder / "large.ll"
    small.write_text(SHAPES[name](SMALL))
    large.write_text(SHAPES[name](LARGE))
    costs = [(cost(small, gpu)[0], *cost(large, gpu)) for gpu in GPUS]
    growth = max(long / short for short, long, _ in costs)
    _, time, memory = map(max, zip(*costs, strict=True))
    return f"| {name.replace('_', ' ')} | {growth:.1f} | {time:.2f} | {memory:.0f} |"


def main() -> None:
    print("| shape | time grows by | seconds | MB |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or SHAPES:
            print(row(name, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
