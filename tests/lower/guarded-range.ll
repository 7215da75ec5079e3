; A range on one call of an intrinsic says nothing of another call.
; RUN: wavec --verify -mcpu=gfx942 %s -o %t.hsaco
; RUN: wavec run %t.hsaco --block 6 list:i32:9,9,9,9,9,9 | FileCheck %s
; CHECK: arg0: 0 0 0 0 1 1{{$}}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %is_small = icmp ult i32 %id, 4
  br i1 %is_small, label %few, label %all
few:
  %small = call range(i32 0, 4) i32 @llvm.amdgcn.workitem.id.x()
  store volatile i32 %small, ptr addrspace(1) %own
  br label %all
all:
  %quarter = lshr i32 %id, 2
  store i32 %quarter, ptr addrspace(1) %own
  ret void
}
