"""Runs a kernel that keeps many scalars and vectors live, and compares each lane with Python.

usage: pressure.py PREFIX GPU VALUES BRANCHES [--calls] [wavec options]
"""

import struct
import subprocess
import sys
from pathlib import Path

LANES = 64
SEED = 12345
MASK = 2**32 - 1


def chain(name, start, count):
    """Each value needs the one before, so none can be put off."""
    lines = [f"%{name}0 = add i32 {start}, 1"]
    for i in range(1, count):
        lines += [
            f"%{name}m{i} = mul i32 %{name}{i - 1}, %{name}{i - 1}",
            f"%{name}{i} = add i32 %{name}m{i}, {2 * i + 101}",
        ]
    return lines


def chain_values(start, count):
    values = [start + 1]
    for i in range(1, count):
        values.append((values[-1] ** 2 + 2 * i + 101) & MASK)
    return values


def kernel(values, branches, calls):
    lines = [
        "define i32 @step(i32 %x) noinline {\n%y = mul i32 %x, 3\nret i32 %y\n}",
        "define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %seed) {\nb0:",
        "%id = call i32 @llvm.amdgcn.workitem.id.x()",
        "%p = getelementptr i32, ptr addrspace(1) %out, i32 %id",
        *chain("v", "%id", values),
        *chain("s", "%seed", values),
        f"%x0 = add i32 %v{values - 1}, %s{values - 1}",
    ]
    for i in range(branches):
        lines += [
            f"%bit{i} = and i32 %id, {1 << i % 6}\n%c{i} = icmp eq i32 %bit{i}, 0",
            f"br i1 %c{i}, label %t{i}, label %b{i + 1}\nt{i}:",
            f"store volatile i32 %x{i}, ptr addrspace(1) %p",
            f"%y{i} = call i32 @step(i32 %x{i})" if calls else f"%y{i} = mul i32 %x{i}, 3",
            f"%z{i} = xor i32 %y{i}, %v{i % values}\nbr label %b{i + 1}\nb{i + 1}:",
            f"%u{i} = phi i32 [ %x{i}, %b{i} ], [ %z{i}, %t{i} ]",
            f"%w{i} = phi i32 [ %v{7 * i % values}, %b{i} ], [ %s{5 * i % values}, %t{i} ]",
            f"%x{i + 1} = add i32 %u{i}, %w{i}",
        ]
    lines.append(f"%r0 = add i32 %x{branches}, 1")
    for i in range(values):
        lines += [f"%q{i} = xor i32 %r{i}, %v{i}", f"%r{i + 1} = sub i32 %q{i}, %s{i}"]
    return "\n".join([*lines, f"store i32 %r{values}, ptr addrspace(1) %p\nret void\n}}\n"])


def expected(lane, values, branches):
    vectors, scalars = chain_values(lane, values), chain_values(SEED, values)
    x = (vectors[-1] + scalars[-1]) & MASK
    for i in range(branches):
        if not lane & 1 << i % 6:
            x = ((x * 3 & MASK) ^ vectors[i % values]) + scalars[5 * i % values]
        else:
            x += vectors[7 * i % values]
    x += 1
    for vector, scalar in zip(vectors, scalars, strict=True):
        x = ((x ^ vector) - scalar) & MASK
    return x


def main(prefix, gpu, values, branches, *options):
    values, branches = int(values), int(branches)
    Path(f"{prefix}.ll").write_text(kernel(values, branches, "--calls" in options))
    flags = [f"-mcpu={gpu}", "--verify", *(option for option in options if option != "--calls")]
    subprocess.run(["wavec", *flags, f"{prefix}.ll", "-o", f"{prefix}.hsaco"], check=True)
    launch = [f"--block={LANES}", f"--out={prefix}.out", f"zeros:u32:{LANES}", f"u32:{SEED}"]
    subprocess.run(["wavec", "run", f"{prefix}.hsaco", *launch], check=True)
    results = struct.unpack(f"<{LANES}I", Path(f"{prefix}.out/arg0.bin").read_bytes())
    assert results == tuple(expected(lane, values, branches) for lane in range(LANES))


if __name__ == "__main__":
    main(*sys.argv[1:])
