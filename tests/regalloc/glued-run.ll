; Only a whole-wave run has its operands reloaded at its head. The run from m0 to this load defines
; one of its own, a copy from an AGPR.
; RUN: timeout 20 %build/wavec --verify -mcpu=gfx90a --max-vgprs=32 %s -o %t.hsaco
; RUN: wavec run %t.hsaco --block 2 range:u32:32 | FileCheck %s
; CHECK: arg0: 1 3 2 3 4

@row = internal addrspace(3) global [64 x i32] poison

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bytes = mul i32 %lane, 4
  %offset = call i32 asm sideeffect "", "=a,0"(i32 %bytes)
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %lane, i32 0)
  %odd = add i32 %all, 1
  %sum = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %odd)
  %crowd = load volatile <32 x i32>, ptr addrspace(1) %data
  %wide = zext i32 %offset to i64
  %source = getelementptr i8, ptr addrspace(1) %data, i64 %wide
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %source, ptr addrspace(3) @row, i32 4, i32 0, i32 0)
  store volatile <32 x i32> %crowd, ptr addrspace(1) %data
  %word = getelementptr i32, ptr addrspace(3) @row, i32 %lane
  %loaded = load i32, ptr addrspace(3) %word
  %result = add i32 %loaded, %sum
  %own = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  store i32 %result, ptr addrspace(1) %own
  ret void
}
