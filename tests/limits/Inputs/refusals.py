"""Each case is some input, and what the error must say; None where it is just within a limit."""

import struct
import subprocess
import sys

from capped import as_bitcode, run

FAR = 100_000  # deep enough to overflow any stack


def variable(text):
    return f"@g = addrspace(1) global {text}"


def function(body):
    return f"define void @f(i32 %a, ptr %p) {{\n{body}\nret void\n}}\n"


def nested_type(depth):
    return variable("[1 x " * depth + "i8" + "]" * depth + " undef")


def named_types(depth):
    types = [f"%t{i + 1} = type {{%t{i}}}" for i in range(depth)]
    return "\n".join(["%t0 = type {i8}", *types, variable(f"%t{depth} undef")])


def nested_constant(depth):
    address = "ptrtoint (ptr addrspace(1) @g to i64)"
    value = "xor (i64 " * depth + address + f", i64 {address})" * depth
    return variable("i8 0\n") + function(f"store i64 {value}, ptr %p")


def aliases(count):
    chain = [f"@a{i} = alias i8, ptr addrspace(1) @a{i + 1}" for i in range(count)]
    return "\n".join([f"@a{count} = addrspace(1) global i8 0", *chain])


def source_files(count):
    stores = [f"store volatile i8 0, ptr %p, !dbg !{3 * i}" for i in range(count)]
    nodes = [
        f"!{3 * i} = !DILocation(line: 1, scope: !{3 * i + 1})\n"
        f"!{3 * i + 1} = distinct !DISubprogram(file: !{3 * i + 2})\n"
        f'!{3 * i + 2} = !DIFile(filename: "{i}.c", directory: "")'
        for i in range(count)
    ]
    return function("\n".join(stores)) + "\n".join(nodes)


def whole_wave(count):
    steps = [f"%v{i + 1} = mul i32 %v{i}, %v{i}" for i in range(count)]
    result = f"%r = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %v{count})"
    return function("\n".join(["%v0 = add i32 %a, 1", *steps, result, "store i32 %r, ptr %p"]))


def nested_whole_waves(count):
    step = "%w{0} = mul i32 %v{0}, %v{0}\n%v{1} = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %w{0})"
    steps = [step.format(i, i + 1) for i in range(count)]
    return function("\n".join(["%v0 = add i32 %a, 1", *steps, f"store i32 %v{count}, ptr %p"]))


# These are tried as bitcode too.
MODULES = [
    (variable("i4096 1"), None),
    (variable("i4097 1"), "1 to 4096 bits"),
    (function("%n = load i1024, ptr %p\n%q = udiv i1024 -1, %n\nstore i1024 %q, ptr %p"), "992"),
    ("define amdgpu_kernel void @k(ptr addrspace(4) byref([1500000000 x i8])) {ret void}", "1 GiB"),
    (variable("<65536 x i8> undef"), None),
    (variable("<65537 x i8> undef"), "1 to 65536 elements"),
    (function("load volatile [65537 x i8], ptr %p"), "more than 65536 elements"),
    (
        "\n".join(f"@g{i} = addrspace(1) global [{i} x i8] undef" for i in range(66000)),
        "65535 types",
    ),
    (nested_type(60), None),
    (named_types(1000), "nest more than 64"),
    (nested_constant(60), None),
    (nested_constant(1000), "nest more than 64"),
    (variable("[9999999999999999 x i64] undef"), "larger than 2^44"),
    (function("alloca [2147483648 x i8], addrspace(5)"), "larger than 2 GiB"),
    (function("getelementptr [4294967296 x i8], ptr %p, i32 %a"), "4 GiB"),
    (variable("{i8, [268435456 x i8]} {i8 1, [268435456 x i8] undef}"), "larger than 256 MiB"),
    ('define amdgpu_kernel void @k() "amdgpu-lds-size"="999999" {ret void}', "bytes of LDS"),
    ('define amdgpu_kernel void @k(i32 "amdgpu-hidden-argument") {ret void}', "is internal to"),
    (aliases(60), None),
    (aliases(1000), "leads to no definition"),
    (whole_wave(4100), "too much is computed in the whole wave"),
    (nested_whole_waves(350), None),
    (nested_whole_waves(2000), "too much is computed in the whole wave"),
]

TEXTS = [
    (nested_type(FAR), "nest more than 64"),
    (nested_constant(FAR), "nest more than 64"),
    ("%t = type { %t }\n" + variable("%t undef"), "nest more than 64"),
    (variable("[16777216 x i1] [" + "i1 0," * (2**24 - 1) + "i1 1]"), "more than 16777215 members"),
    (source_files(65537), "more than 65,536 files"),
]


def metadata(text):
    return f".amdgpu_metadata\n{text}\n.end_amdgpu_metadata\n"


ASSEMBLY = [
    (".long " + "(" * 190 + "1" + ")" * 190, None),
    (".long " + "(" * FAR + "1" + ")" * FAR, "nests more than 200"),
    (".long " + "-" * FAR + "1", "nests more than 200"),
    (".long a0\n" + "".join(f"a{i} = a{i + 1}\n" for i in range(FAR)), "too long a chain"),
    (".rept 1\n" * 99 + ".endr\n" * 99, None),
    (".rept 1\n" * 1000 + ".endr\n" * 1000, "nest more than 100"),
    (".macro again\nagain\n.endm\nagain", "nest more than 100"),
    (".rept 1 << 40\ns_nop 0\n.endr", "more than 512 MiB"),
    (".macro grow text\ngrow \\text\\text\n.endm\ngrow x", "longer than 1 MiB"),
    (".p2align 24", None),
    (".p2align 25", "must be from 0 to 24"),
    (".zero 1 << 40", "grows past 1024 MiB"),
    (".fill 1 << 30, 8", "grows past 1024 MiB"),
    (metadata("a: " + "[" * 30 + "]" * 30), None),
    (metadata("a: " + "[" * FAR + "]" * FAR), "nests more than 32"),
]


def kernel(body="", fields=""):
    return f"""k: {body}
s_endpgm
.rodata
.amdhsa_kernel k
.amdhsa_next_free_vgpr 8
.amdhsa_next_free_sgpr 8
{fields}
.end_amdhsa_kernel
"""


DYNAMIC_STACK = ".amdhsa_uses_dynamic_stack 1\n.amdhsa_enable_private_segment 1"
LAUNCHES = [
    ("--steps 100000", kernel("s_branch k"), "has not ended after 100000 instructions"),
    ("--stack 1048576", kernel(fields=DYNAMIC_STACK), None),
    ("--stack 1048577", kernel(fields=DYNAMIC_STACK), "more than 1048576 bytes of scratch"),
    ("--stack 1048576 --block 1024", kernel(fields=DYNAMIC_STACK), "out of memory"),
    ("", kernel(fields=".amdhsa_kernarg_size 1048577"), "take more than 1048576 bytes"),
    ("", kernel() + ".bss\n.zero 1 << 30", "more than 1 GiB when loaded"),
    ("--lds 65537", kernel(), "more LDS than the GPU's 65536 bytes"),
    ("--block 1025", kernel(), "at most 1024 work-items"),
    ("--groups 4294967295 --block 2", kernel(), "larger than a dispatch packet"),
]


def with_note(msgpack):
    """An object whose metadata note holds these bytes."""
    note = struct.pack("<III8s", 7, len(msgpack), 32, b"AMDGPU") + msgpack
    text = '.section .note,"a",@note\n.byte ' + ",".join(map(str, note))
    command = ["llvm-mc", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-filetype=obj"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout


def cases():
    for text, expected in MODULES + TEXTS:
        yield "{}", text.encode(), ".ll", expected
    for text, expected in MODULES:
        yield "{}", as_bitcode(text), ".bc", expected
    for text, expected in ASSEMBLY:
        yield "as {}", text.encode(), ".s", expected
    for options, text, expected in LAUNCHES:
        yield "run {} " + options, text.encode(), ".s", expected
    yield "{}", 2 << 30, ".ll", "larger than 2 GiB"
    for command in ("dis {}", "check {}", "report {} -o page.html", "run {}"):
        yield command, with_note(b"\x91" * FAR), ".o", "metadata note is malformed"
        yield command, with_note(b"\xdd\xff\xff\xff\xff"), ".o", "metadata note is malformed"


def main():
    failed = False
    for words, content, suffix, expected in cases():
        status, messages = run(words + " -mcpu=gfx1100", content, suffix)
        if (status <= 0 or expected not in messages) if expected else status:
            print(
                f"{words} {str(content)[:80]}: wanted {expected!r}, got {status} {messages[:200]!r}"
            )
            failed = True
    return failed


sys.exit(main())
