"""Gives each awkward name to a kernel, its argument and its source file; then to a variable."""

import json
import re
import subprocess
import sys
from pathlib import Path

NAMES = [
    *(b"a b", b'a"b', b"a\\b", b"a'b", b"a\ns_endpgm", b"a\rb", b"a\tb", b"%s%n", b"$(id)"),
    *(b"a;b", b"a//b", b"a/*b", b"a#b", b"a@rel32", b"a+1", b"a,b", b"1a", b"7", b"$", b"."),
    *(b"v0", b"s1", b"vcc", b"exec", b"off", b"max", b"neg", b"lit", b"s_nop", b".long"),
    *(b"true", b"null", b"~", b"a: b", b"- a", b"*a", b"1e3", b"---", b".end_amdgpu_metadata"),
    *(b"</script>", b"<!--", b"&lt;", b"\xff\xfe", b"\xe0\x80\x80", b"\xed\xa0\x80"),
    *(
        text.encode()
        for text in ("ядро", "核\U0001f680", "a\x85b", "a\u2028b", "\ufeffa", "a\x9fb")
    ),
]

KERNEL = """
define amdgpu_kernel void @NAME(ptr addrspace(1) %NAME) !dbg !2 {
  store i32 5, ptr addrspace(1) %NAME, !dbg !3
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !DIFile(filename: NAME, directory: "")
!2 = distinct !DISubprogram(file: !1)
!3 = !DILocation(line: 1, scope: !2)
"""
VARIABLE = """
@NAME = protected addrspace(1) global i32 0
@pointer = addrspace(1) global ptr addrspace(1) @NAME
define amdgpu_kernel void @k() {
  store i32 5, ptr addrspace(1) @NAME
  ret void
}
"""


def run(*command, allowed=0):
    done = subprocess.run(command, capture_output=True)
    assert done.returncode == allowed, f"{command[:2]}: {done.stderr[:200]}"
    return done.stdout


def is_utf8(name):
    return name.decode(errors="replace").encode() == name


def listing(path):
    """Without the line that marks the end of the code."""
    return run("wavec", "dis", path).replace(b"\t.loc\t1 0 0\n", b"")


def round_trip(name, template):
    quoted = '"' + "".join(f"\\{byte:02x}" for byte in name) + '"'
    Path("in put.ll").write_text(template.replace("NAME", quoted))
    run("wavec", "-mcpu=gfx1100", "in put.ll", "-o", "direct.o")
    assert name + b"\0" in Path("direct.o").read_bytes()
    run("wavec", "-mcpu=gfx1100", "in put.ll", "-o", "text.s")
    run("wavec", "as", "text.s", "-o", "again.o")
    assert listing("again.o") == listing("direct.o"), "the text assembles to something else"


def check_kernel(name):
    if is_utf8(name):  # YAML cannot hold any other
        round_trip(name, KERNEL)
        assert b"5" in run("wavec", "run", "text.s", b"--kernel=" + name, "zeros:i32:1")


def check_json_and_html(name):
    round_trip(name, VARIABLE)
    label = re.search(rb"\.protected\t(.*)", Path("text.s").read_bytes())[1]
    faulty = b".type %s,@function\n%s: s_load_b32 s0, s[0:1]\ns_mov_b32 s1, s0\ns_endpgm\n"
    Path("faulty.s").write_bytes(faulty % (label, label))
    findings = run("wavec", "check", "-mcpu=gfx1100", "--json", "faulty.s", allowed=1).decode()
    assert json.dumps(name.decode(errors="replace")) in json.dumps(json.loads(findings))
    page = run("wavec", "report", "-mcpu=gfx1100", "faulty.s", "-o", "-").decode()
    assert page.count("</script>") == page.count("<script") and "<!--" not in page


def main():
    failed = False
    for name in NAMES:
        for check in (check_kernel, check_json_and_html):
            try:
                check(name)
            except (AssertionError, ValueError) as error:
                print(f"{name}, {check.__name__}: {error!r}")
                failed = True
    return failed


sys.exit(main())
