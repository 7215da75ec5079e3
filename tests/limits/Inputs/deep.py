"""Long chains and deep nests, none of which is past a limit, must not overflow a small stack."""

import sys

from capped import as_bitcode, run

DEPTH = 4000
FLAT, GLOBAL = "ptr", "ptr addrspace(1)"


def kernel(body, rest=""):
    return f"""target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k({GLOBAL} %out, i32 %n) {{
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i128, {GLOBAL} %out, i32 %id
  %c = icmp ult i32 %id, %n
{body}
  ret void
}}
{rest}"""


def links(link, count=DEPTH):
    """In a link, `a` is the last value, `b` the next, `t` a spare name and `i` its number."""
    return [link.format(a=f"%v{i}", b=f"%v{i + 1}", t=f"%t{i}", i=i) for i in range(count)]


def chain(kind, link):
    """Each chain is shown twice: in one block, and in blocks that are written last to first."""
    first, last = f"%v0 = load {kind}, {GLOBAL} %slot", f"store {kind} %v{DEPTH}, {GLOBAL} %slot"
    if kind == FLAT:
        first = f"%v0 = addrspacecast {GLOBAL} %slot to ptr"
        last = f"store i32 1, ptr %v{DEPTH}"
    yield kernel("\n".join([first, *links(link), last]))
    blocks = [f"b{i}:\n{text}\nbr label %b{i + 1}" for i, text in enumerate(links(link))]
    yield kernel("\n".join([first, "br label %b0", *blocks[::-1], f"b{DEPTH}:", last]))


CHAINS = [
    ("i32", "{b} = add nsw i32 {a}, {i}"),
    ("i32", "{t} = xor i32 {a}, -1\n{b} = add i32 {t}, %id"),
    ("i32", "{t} = shl i32 {a}, 8\n{b} = or i32 {t}, %id"),
    ("i32", "{t} = icmp eq i32 {a}, {i}\n{b} = select i1 {t}, i32 {i}, i32 7"),
    ("i32", "{t} = icmp eq i32 %id, {i}\n{b} = select i1 {t}, i32 {i}, i32 {a}"),
    ("i64", "{t} = lshr i64 {a}, 1\n{b} = xor i64 {t}, {a}"),
    ("i1", "{t} = icmp ne i32 %id, {i}\n{b} = and i1 {t}, {a}"),
    ("float", "{t} = fneg float {a}\n{b} = call float @llvm.fabs.f32(float {t})"),
    ("float", "{t} = select i1 %c, float {a}, float 1.0\n{b} = fneg float {t}"),
    (
        "<4 x i8>",
        "{b} = shufflevector <4 x i8> {a}, <4 x i8> %v0, <4 x i32> <i32 1, i32 2, i32 3, i32 4>",
    ),
    ("{i32, i32}", "{b} = insertvalue {{i32, i32}} {a}, i32 %id, 1"),
    (FLAT, "{b} = getelementptr inbounds i8, ptr {a}, i32 %n"),
    (FLAT, "{b} = select i1 %c, ptr {a}, ptr %v0"),
]


def address_in_loop():
    steps = "\n".join(links("{b} = add nsw i32 {a}, %n"))
    return kernel(f"""br label %loop
loop:
  %v0 = phi i32 [0, %entry], [%next, %loop]
{steps}
  %at = getelementptr i32, {GLOBAL} %slot, i32 %v{DEPTH}
  store i32 %v0, {GLOBAL} %at
  %next = add nsw i32 %v0, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:""")


def nested_branches(count):
    opening = "b{i}:\n{t} = icmp ugt i32 %id, {i}\nbr i1 {t}, label %b{next}, label %e{i}"
    closing = "e{next}:\nstore volatile i32 {i}, " + GLOBAL + " %slot\nbr label %e{i}"
    lines = [opening.format(i=i, next=i + 1, t=f"%t{i}") for i in range(count)]
    lines.append(f"b{count}:\nbr label %e{count}")
    lines += [closing.format(i=i, next=i + 1) for i in reversed(range(count))]
    return kernel("\n".join(["br label %b0", *lines, "e0:"]))


def nested_loops(count):
    lines = [f"b{i}:\nbr label %b{i + 1}" for i in range(count)]
    lines.append(f"b{count}:\nbr label %e{count}")
    lines += [
        f"e{i + 1}:\n%t{i} = load volatile i1, {GLOBAL} %out\nbr i1 %t{i}, label %b{i}, label %e{i}"
        for i in reversed(range(count))
    ]
    return kernel("\n".join(["br label %b0", *lines, "e0:"]))


def calls(attributes):
    functions = [
        f"define internal i32 @f{i}(i32 %a) {attributes} {{\n"
        f"%b = call i32 @f{i + 1}(i32 %a)\nret i32 %b\n}}"
        for i in range(DEPTH)
    ]
    functions.append(f"define internal i32 @f{DEPTH}(i32 %a) {{\nret i32 %a\n}}")
    return kernel(f"%v = call i32 @f0(i32 %id)\nstore i32 %v, {GLOBAL} %slot", "\n".join(functions))


def linked_variables():
    rest = [f"@g{i} = internal addrspace(1) constant {GLOBAL} @g{i + 1}" for i in range(DEPTH)]
    rest.append(f"@g{DEPTH} = internal addrspace(1) global i32 0")
    return kernel(f"store {GLOBAL} @g0, {GLOBAL} %slot", "\n".join(rest))


def debug_locations():
    nodes = [
        "!llvm.module.flags = !{!0}",
        "!llvm.dbg.cu = !{!2}",
        '!0 = !{i32 2, !"Debug Info Version", i32 3}',
        '!1 = !DIFile(filename: "k.c", directory: "")',
        "!2 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)",
        '!3 = distinct !DISubprogram(name: "k", file: !1, unit: !2, spFlags: DISPFlagDefinition)',
    ]
    for i in range(4, 2 * DEPTH, 2):
        caller = f", inlinedAt: !{i - 1}" if i > 4 else ""
        nodes.append(f"!{i} = distinct !DILexicalBlock(scope: !{max(i - 2, 3)})")
        nodes.append(f"!{i + 1} = !DILocation(line: {i}, scope: !{i}{caller})")
    return kernel(f"store i32 0, {GLOBAL} %slot, !dbg !{2 * DEPTH - 1}", "\n".join(nodes))


def machine_code(body):
    return f"""k:
{body}
s_endpgm
.rodata
.amdhsa_kernel k
.amdhsa_next_free_vgpr 8
.amdhsa_next_free_sgpr 8
.end_amdhsa_kernel
"""


def cases():
    modules = [text for kind, link in CHAINS for text in chain(kind, link)]
    modules += [address_in_loop(), nested_branches(DEPTH), nested_loops(DEPTH // 4)]
    modules += [calls(""), calls("noinline"), linked_variables(), debug_locations()]
    for text in modules:
        yield "-mcpu=gfx1100 {}", text.encode(), ".ll", text
    for text in modules[-4:] + modules[1:2]:
        yield "-mcpu=gfx942 {}", as_bitcode(text), ".bc", text
    yield "report -mcpu=gfx942 {} -o page.html", modules[-5].encode(), ".ll", modules[-5]

    loops = [f"l{i}: s_cmp_eq_u32 0, 1" for i in range(DEPTH)]
    loops += [f"s_cbranch_scc1 l{i}" for i in reversed(range(DEPTH))]
    backwards = [f"l{i + 1}: s_branch l{i}" for i in range(DEPTH)]
    for body in (
        loops,
        [f"s_branch l{DEPTH}", "l0: s_endpgm", *backwards],
        [".if 1"] * DEPTH + [".endif"] * DEPTH,
        ["s_mov_b32 s0, " + "+".join(["1"] * 10 * DEPTH)],
    ):
        text = machine_code("\n".join(body))
        for command in ("as {}", "check {}", "report {} -o page.html", "run {}"):
            yield command + " -mcpu=gfx1100", text.encode(), ".s", text


def main():
    failed = False
    for words, content, suffix, text in cases():
        status, messages = run(words, content, suffix)
        if status:
            print(f"wavec {words} gave {status} {messages[:200]!r} for\n{text[200:450]}\n")
            failed = True
    return failed


sys.exit(main())
