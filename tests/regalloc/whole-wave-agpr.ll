; A copy from an AGPR must come before exec is widened. After that it would overwrite what the
; waiting lanes keep in its register, here their own number.
; RUN: wavec --verify -mcpu=gfx942 %s -o %t.hsaco
; RUN: wavec run %t.hsaco --block 4 list:u32:10,20,30,40 | FileCheck %s
; CHECK: arg0: 110 120 9 10

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %number = load i32, ptr addrspace(1) %own
  %held = call i32 asm sideeffect "", "=a,0"(i32 %number)
  %is_low = icmp ult i32 %lane, 2
  br i1 %is_low, label %low, label %high
low:
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %held, i32 100)
  %across = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %all, i32 27, i32 15, i32 15, i1 false)
  %pair = add i32 %all, %across
  %sum = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %pair)
  store volatile i32 %sum, ptr addrspace(1) %own
  ret void
high:
  %result = add i32 %lane, 7
  store volatile i32 %result, ptr addrspace(1) %own
  ret void
}
