"""Modules of about n instructions, in shapes on which a compiler easily turns quadratic.

python3 bench/shapes.py SHAPE N
"""

import sys
from collections.abc import Callable, Iterable
from functools import wraps

GLOBAL = "ptr addrspace(1)"
SHAPES: dict[str, Callable[[int], str]] = {}


def shape(make: Callable[[int], str]) -> Callable[[int], str]:
    SHAPES[make.__name__] = make
    return make


def in_kernels(make: Callable[[int], str]) -> Callable[[int], str]:
    """For a shape that would pass a limit, of the stack or of nesting: it gets 20 kernels."""

    @wraps(make)
    def make_many(n: int) -> str:
        return "".join(make(n // 20).replace("@k(", f"@k{i}(") for i in range(20))

    return make_many


def kernel(*parts: Iterable[str], result: str, before: Iterable[str] = ()) -> str:
    """%v0 differs among lanes, and %n does not."""
    head = [
        f"define amdgpu_kernel void @k({GLOBAL} %data, i32 %n) {{\nb0:",
        "%id = call i32 @llvm.amdgcn.workitem.id.x()",
        f"%p = getelementptr i32, {GLOBAL} %data, i32 %id",
        f"%v0 = load i32, {GLOBAL} %p",
    ]
    body = [line for part in parts for line in part]
    return "\n".join([*before, *head, *body, f"store i32 {result}, {GLOBAL} %p\nret void\n}}\n"])


def each(count: int, text: str, backward: bool = False) -> list[str]:
    """The text for each {i}; {j} is the next number."""
    numbers = reversed(range(count)) if backward else range(count)
    return [text.format(i=i, j=i + 1, P=GLOBAL) for i in numbers]


STORE = "store volatile i32 {i}, {P} %p\n"


def nested_ifs(n: int, tested: str) -> str:
    depth = n // 6
    down = f"%c{{i}} = icmp ugt i32 {tested}, {{i}}\nbr i1 %c{{i}}, label %b{{j}}, label %e{{i}}\n"
    up = "br label %e{i}\ne{i}:\n" + STORE
    return kernel(each(depth, down + "b{j}:\n" + STORE), each(depth, up, True), result="%v0")


@shape
@in_kernels
def divergent_nest(n: int) -> str:
    return nested_ifs(n, "%v0")


@shape
def uniform_nest(n: int) -> str:
    return nested_ifs(n, "%n")


@shape
@in_kernels
def loop_nest(n: int) -> str:
    depth = n // 4
    latch = "%l{i} = load volatile i32, {P} %p\n%c{i} = icmp eq i32 %l{i}, %v0\n"
    latch += "br i1 %c{i}, label %b{j}, label %e{i}\ne{i}:"
    return kernel(each(depth, "br label %b{j}\nb{j}:"), each(depth, latch, True), result="%v0")


EXIT = "%v{j} = load volatile i32, {P} %p\n%c{i} = icmp eq i32 %v{j}, {i}\n"
EXIT += "br i1 %c{i}, label %end, label %b{j}\nb{j}:"


def exit_phi(count: int) -> list[str]:
    return [
        "end:\n%x = phi i32 " + ", ".join(each(count, "[ %v{j}, %b{i} ]")),
        "%r = add i32 %x, 1",
    ]


@shape
def early_exits(n: int) -> str:
    count = n // 3
    last = [f"%v{count + 1} = add i32 %v0, 1\nbr label %end"]
    return kernel(each(count, EXIT), last, exit_phi(count + 1), result="%r")


@shape
def loop_exits(n: int) -> str:
    count = n // 3
    return kernel(each(count, EXIT), ["br label %b1"], exit_phi(count), result="%r")


@shape
@in_kernels
def many_phis(n: int) -> str:
    count = n // 3
    phis = each(count, "%x{i} = phi i32 [ {i}, %b0 ], [ %v{j}, %loop ]")
    steps = each(count, "%m{i} = mul i32 %v{i}, %x{i}\n%v{j} = xor i32 %m{i}, %n")
    latch = [f"%c = icmp eq i32 %v{count}, 0\nbr i1 %c, label %loop, label %end\nend:"]
    return kernel(["br label %loop\nloop:"], phis, steps, latch, result=f"%v{count}")


@shape
@in_kernels
def live_across_blocks(n: int) -> str:
    count = n // 6
    branch = "%c{i} = icmp eq i32 %v0, {i}\nbr i1 %c{i}, label %t{i}, label %b{j}\n"
    branch += "t{i}:\n" + STORE + "br label %b{j}\nb{j}:"
    loads = each(count, "%l{i} = load volatile i32, {P} %p")
    sums = each(count, "%v{j} = mul i32 %v{i}, %l{i}")
    return kernel(loads, each(count, branch), sums, result=f"%v{count}")


@shape
def irreducible(n: int) -> str:
    cycle = "%c{i} = icmp eq i32 %v0, {i}\nbr i1 %c{i}, label %x{i}, label %y{i}\n"
    cycle += "x{i}:\n" + STORE + "br label %y{i}\ny{i}:\n%l{i} = load volatile i1, {P} %p\n"
    cycle += "br i1 %l{i}, label %x{i}, label %b{j}\nb{j}:"
    return kernel(each(n // 6, cycle), result="%v0")


@shape
def uniform_switch(n: int) -> str:
    count = n // 3
    cases = ["switch i32 %n, label %end [", *each(count, "i32 {i}, label %t{i}"), "]"]
    return kernel(cases, each(count, "t{i}:\n" + STORE + "br label %end"), ["end:"], result="%v0")


def call_chain(n: int, attribute: str) -> str:
    count = n // 4
    link = f"define internal i32 @f{{i}}(i32 %x) {attribute} {{{{\n%y = mul i32 %x, %x\n"
    link += "%z = call i32 @f{j}(i32 %y)\n%r = xor i32 %z, {j}\nret i32 %r\n}}"
    functions = [*each(count, link), f"define internal i32 @f{count}(i32 %x) {{\nret i32 %x\n}}"]
    return kernel(["%r = call i32 @f0(i32 %v0)"], result="%r", before=functions)


@shape
def deep_calls(n: int) -> str:
    """Sixteen chains, as one would overflow the stack."""
    chain = call_chain(n // 16, "noinline")
    return "".join(chain.replace("@k", f"@k{i}").replace("@f", f"@f{i}.") for i in range(16))


@shape
def deep_inlining(n: int) -> str:
    return call_chain(n, "alwaysinline")


def many_calls(n: int, attribute: str) -> str:
    callee = f"define internal i32 @f(i32 %x) {attribute} {{\n%c = icmp eq i32 %x, 3\n"
    callee += "br i1 %c, label %a, label %b\na:\nret i32 5\nb:\n%r = mul i32 %x, %x\nret i32 %r\n}"
    calls = each(n // 6, "%v{j} = call i32 @f(i32 %v{i})")
    return kernel(calls, result=f"%v{n // 6}", before=[callee])


@shape
def calls(n: int) -> str:
    return many_calls(n, "noinline")


@shape
def inlined_calls(n: int) -> str:
    return many_calls(n, "alwaysinline")


@shape
def calls_in_cases(n: int) -> str:
    count = n // 6
    callee = ["define internal i32 @f(i32 %x) {\n%r = mul i32 %x, %x\nret i32 %r\n}"]
    cases = ["switch i32 %n, label %b0.else [", *each(count, "i32 {i}, label %t{i}"), "]"]
    arms = each(count, "t{i}:\n%v{j} = call i32 @f(i32 %v0)\n" + STORE + "br label %end")
    phi = "end:\n%r = phi i32 " + ", ".join(each(count, "[ %v{j}, %t{i} ]"))
    return kernel(cases, ["b0.else:\nret void"], arms, [phi], result="%r", before=callee)


@shape
def constants(n: int) -> str:
    count = 4 * n
    members = ", ".join(f"i32 {i * 2654435761 % 2**31}" for i in range(count))
    table = f"@table = addrspace(4) constant [{count} x i32] [{members}]"
    lookup = "%a = getelementptr i32, ptr addrspace(4) @table, i32 %v0\n"
    return kernel([lookup + "%r = load i32, ptr addrspace(4) %a"], result="%r", before=[table])


@shape
def variables(n: int) -> str:
    count = n // 3
    sums = each(count, "%l{i} = load i32, {P} @g{i}\n%v{j} = mul i32 %v{i}, %l{i}")
    return kernel(
        sums, result=f"%v{count}", before=each(count, "@g{i} = addrspace(1) global i32 1")
    )


@shape
def allocas(n: int) -> str:
    """As in unoptimized code: each is set on one side of a branch."""
    count = n // 7
    branch = "store i32 %v{i}, ptr addrspace(5) %a{i}\n%c{i} = icmp eq i32 %v{i}, {i}\n"
    branch += "br i1 %c{i}, label %t{i}, label %b{j}\nt{i}:\nstore i32 %n, ptr addrspace(5) %a{i}\n"
    branch += "br label %b{j}\nb{j}:\n%v{j} = load i32, ptr addrspace(5) %a{i}"
    slots = each(count, "%a{i} = alloca i32, addrspace(5)")
    return kernel(slots, each(count, branch), result=f"%v{count}")


@shape
def wide_vector(n: int) -> str:
    count = n // 8
    kind = f"<{count} x i32>"
    fill = "%x{i} = add i32 %v0, {i}\n"
    fill += f"%w{{j}} = insertelement {kind} %w{{i}}, i32 %x{{i}}, i32 {{i}}"
    read = f"%e{{i}} = extractelement {kind} %w{count}, i32 {{i}}\n"
    read += "%v{j} = mul i32 %v{i}, %e{i}"
    start = [f"%w0 = freeze {kind} poison"]
    return kernel(start, each(count, fill), each(count, read), result=f"%v{count}")


@shape
def independent_loads(n: int) -> str:
    count = n // 3
    loads = "%a{i} = getelementptr [9 x i32], {P} %p, i32 {j}\n%l{i} = load i32, {P} %a{i}"
    sums = each(count, "%v{j} = mul i32 %v{i}, %l{i}")
    return kernel(each(count, loads), sums, result=f"%v{count}")


@shape
def barriers(n: int) -> str:
    count = n // 5
    step = 'store i32 %v{i}, ptr addrspace(3) %own\nfence syncscope("workgroup") acq_rel\n'
    step += "call void @llvm.amdgcn.s.barrier()\ncall void @llvm.amdgcn.sched.barrier(i32 2)\n"
    step += "%v{j} = load i32, ptr addrspace(3) @lds"
    own = ["%own = getelementptr i32, ptr addrspace(3) @lds, i32 %id"]
    lds = ["@lds = addrspace(3) global [1024 x i32] poison"]
    return kernel(own, each(count, step), result=f"%v{count}", before=lds)


@shape
def inline_asm(n: int) -> str:
    count = n // 2
    statement = '%v{j} = call i32 asm sideeffect "v_not_b32 $0, $1", "=v,v"(i32 %v{i})'
    return kernel(each(count, statement), result=f"%v{count}")


@shape
def selects(n: int) -> str:
    count = n // 2
    step = "%c{i} = icmp eq i32 %v0, {i}\n%v{j} = select i1 %c{i}, i32 {j}, i32 %v{i}"
    return kernel(each(count, step), result=f"%v{count}")


@shape
def offsets(n: int) -> str:
    """Each address is the one before, plus a constant or a value."""
    count = n // 4
    step = (
        "%s{i} = getelementptr i32, {P} %a{i}, i32 5\n%a{j} = getelementptr i8, {P} %s{i}, i32 %n\n"
    )
    step += "%l{i} = load i32, {P} %a{j}\n%v{j} = add i32 %v{i}, %l{i}"
    return kernel([f"%a0 = freeze {GLOBAL} %p"], each(count, step), result=f"%v{count}")


if __name__ == "__main__":
    print(SHAPES[sys.argv[1]](int(sys.argv[2])))
