"""Each case is some IR, and what the error must say."""

import subprocess
import sys


def function(body):
    return "define void @f(i32 %a, ptr %p) {\n" + body + "\n}\n"


CASES = [
    (function("%x = add i32 %a, %b\nret void"), ":2:18: error: this value is never defined"),
    (
        function("%x = add i64 %a, 1\nret void"),
        ":2:14: error: this name is not a value of the type",
    ),
    (
        function("%x = fadd i32 %a, 1\nret void"),
        ":2:1: error: the operand must be a floating-point",
    ),
    (function("%a = add i32 1, 1\nret void"), "already in use"),
    (function("%x = frobnicate i32 %a"), ":2:6: error: expected an instruction"),
    (function("br label %nowhere"), ":2:10: error: this block is never defined"),
    (function("%x = add i32 %a, 1"), "expected an instruction"),
    (function("ret i32 %a"), "not of the function's return type"),
    (function("%x = zext i32 %a to i8\nret void"), "cannot convert"),
    (
        function("br label %b\nb:\n%x = phi i32 [0, %b]\nret void"),
        "does not match its block's predecessors",
    ),
    (function("store i32 %x, ptr %p\n%x = add i32 %a, 1\nret void"), "does not dominate"),
    (function("call void @llvm.amdgcn.s.sleep(i32 %a)\nret void"), "must be a constant"),
    (function("call i32 @llvm.fabs.i32(i32 %a)\nret void"), "do not fit 'llvm.fabs.i32'"),
    (
        function("call void @llvm.amdgcn.kill(i1 true)\nret void"),
        "'llvm.amdgcn.kill' is not supported",
    ),
    (function("call void @g()\nret void"), "'@g' is not declared"),
    (function('fence syncscope("planet") seq_cst\nret void'), "unknown synchronization scope"),
    (function("store fp128 0xL0, ptr %p\nret void"), "'fp128' is not supported"),
    ("define void @f() {\nret void\n", "no closing"),
    ("define amdgpu_ps void @f() { ret void }", "'amdgpu_ps' is not supported"),
    ('target triple = "x86_64-linux-gnu"', "produce it for the triple amdgcn-amd-amdhsa"),
    ('target triple = "amdgcn-amd-amdhsa"\ndefine void @f(i8* %p) { ret void }', "typed pointers"),
    ("int main() {}", ":1:1: error: expected LLVM IR"),
    ("BC\xc0\xde\x35\x14\0\0\xff\xff\xff\xff", "the bitcode is damaged"),
    ("\xff\xfed\0e\0", "UTF-16"),
    ("@a = alias i8, ptr @b\n@b = alias i8, ptr @a", "leads to no definition"),
]


def main():
    failed = False
    for text, expected in CASES:
        done = subprocess.run(
            ["wavec", "-mcpu=gfx942", "-", "-o", "-"],
            input=text.encode("latin-1"),
            capture_output=True,
            check=False,
        )
        if done.returncode <= 0 or expected not in done.stderr.decode("latin-1"):
            print(
                f"{text[:100]!r}: expected {expected!r}, got {done.returncode} {done.stderr[:200]}"
            )
            failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())
