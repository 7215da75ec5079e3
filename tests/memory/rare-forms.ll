; Forms of memory access that no generated kernel has, run for their values.
; DEFINE: %{gpu} =
; DEFINE: %{check} = wavec --verify -mcpu=%{gpu} %s -o %t.hsaco && \
; DEFINE:   wavec run %t.hsaco --kernel by_reference zeros:u32:1 u32:3,5,7,9 u32:2 > %t.out && \
; DEFINE:   wavec run %t.hsaco --kernel scalar_buffer zeros:u32:3 range:u32:2048 u32:8 >> %t.out && \
; DEFINE:   wavec run %t.hsaco --kernel scopes list:u32:1,2 u32:1 >> %t.out && \
; DEFINE:   FileCheck %s < %t.out
; REDEFINE: %{gpu} = gfx900
; RUN: %{check}
; REDEFINE: %{gpu} = gfx1100
; RUN: %{check}
; REDEFINE: %{gpu} = gfx1201
; RUN: %{check}

; CHECK: arg0: 7{{$}}
define amdgpu_kernel void @by_reference(ptr addrspace(1) %out,
                                        ptr addrspace(4) byref([4 x i32]) %table, i32 %index) {
  %place = getelementptr i32, ptr addrspace(4) %table, i32 %index
  %value = load i32, ptr addrspace(4) %place
  store i32 %value, ptr addrspace(1) %out
  ret void
}

; The last offset is past the 4,096 bytes of the buffer.
; CHECK-NEXT: arg0: 4 5 0{{$}}
define amdgpu_kernel void @scalar_buffer(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %offset) {
  %base = ptrtoint ptr addrspace(1) %in to i64
  %halves = insertelement <2 x i64> <i64 0, i64 u0x3102700000001000>, i64 %base, i32 0
  %resource = bitcast <2 x i64> %halves to <4 x i32>
  %near = add nuw i32 %offset, 8
  %pair = call <2 x i32> @llvm.amdgcn.s.buffer.load.v2i32(<4 x i32> %resource, i32 %near, i32 0)
  store <2 x i32> %pair, ptr addrspace(1) %out
  %far = add nuw i32 %offset, 4096
  %beyond = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %resource, i32 %far, i32 0)
  %third = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %beyond, ptr addrspace(1) %third
  ret void
}

; Alias scopes hold within one call. The second call reads what the first one wrote.
; CHECK-NEXT: arg0: 21 11{{$}}
define amdgpu_kernel void @scopes(ptr addrspace(1) %first, i32 %one) {
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %index = xor i32 %item, %one
  %second = getelementptr i32, ptr addrspace(1) %first, i32 %index
  call void @add_ten(ptr addrspace(1) %second, ptr addrspace(1) %first)
  call void @add_ten(ptr addrspace(1) %first, ptr addrspace(1) %second)
  ret void
}

define internal void @add_ten(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %old = load i32, ptr addrspace(1) %from, !alias.scope !2
  %new = add i32 %old, 10
  store i32 %new, ptr addrspace(1) %to, !noalias !2
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
