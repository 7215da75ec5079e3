; The runtime finds an enqueued kernel and its handle by name, and fills the handle in.
; RUN: wavec -mcpu=gfx942 %s -o %t.hsaco
; RUN: llvm-readelf --dyn-syms --notes %t.hsaco | FileCheck %s
; RUN: wavec dis %t.hsaco | FileCheck %s --check-prefix=CODE
; RUN: sed 's/block.runtime/other.runtime/' %s | not wavec -mcpu=gfx942 - -o %t.hsaco 2>&1 | FileCheck %s --check-prefix=STRAY
; RUN: sed 's/, section ".amdgpu.*//' %s | not wavec -mcpu=gfx942 - -o %t.hsaco 2>&1 | FileCheck %s --check-prefix=OLD

; CHECK-DAG: OBJECT GLOBAL DEFAULT {{.*}} block.runtime.handle
; CHECK-DAG: OBJECT GLOBAL PROTECTED {{.*}} block.kd
; CHECK: .device_enqueue_symbol: block.runtime.handle
; CHECK-NOT: .max_num_workgroups_x
; CHECK: .max_num_workgroups_y: 7
; CODE: reader:
; CODE: s_getpc_b64
; STRAY: error: the runtime handle @other.runtime.handle is not named after a kernel
; OLD: error: {{.*}}an enqueued kernel has no runtime handle

target triple = "amdgcn-amd-amdhsa"

@block.runtime.handle = internal addrspace(1) externally_initialized constant { i64, i32, i32 } zeroinitializer, section ".amdgpu.kernel.runtime.handle"
@llvm.used = appending addrspace(1) global [1 x ptr] [ptr @block], section "llvm.metadata"

define internal amdgpu_kernel void @block() "enqueued-block" "amdgpu-max-num-workgroups"="4294967295,7,1" !associated !0 {
  ret void
}

define amdgpu_kernel void @reader(ptr addrspace(1) %out) {
  %address = load i64, ptr addrspace(1) @block.runtime.handle
  store i64 %address, ptr addrspace(1) %out
  ret void
}

!0 = !{ptr addrspace(1) @block.runtime.handle}
