; RUN: wavec -mcpu=gfx1100 %s -o %t.hsaco --verify
; RUN: wavec run %t.hsaco --block 2 zeros:u32:2 | FileCheck %s

; In wave32 each lane keeps its own value.
; CHECK: arg0: 10 22
define amdgpu_kernel void @halves(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %id, 10
  %swapped = call i32 @llvm.amdgcn.permlane64(i32 %own)
  %both = mul i32 %own, %id
  %sum = add i32 %swapped, %both
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %at
  ret void
}
