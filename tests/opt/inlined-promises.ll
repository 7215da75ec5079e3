; What a caller's attributes promise of its floats does not hold for a callee that it inlines.
; RUN: wavec --verify -mcpu=gfx942 %s -o %t.hsaco
; RUN: wavec run %t.hsaco list:i32:-2147483648,0 | FileCheck %s
; CHECK: arg0: 0 1{{$}}

define internal <2 x i32> @careful(float %minus_zero) {
  %sum = fadd float %minus_zero, 0.0
  %nan = fdiv float %minus_zero, %minus_zero
  %larger = call float @llvm.maximum.f32(float %nan, float 1.0)
  %is_nan = fcmp uno float %larger, 0.0
  %bits = bitcast float %sum to i32
  %flag = zext i1 %is_nan to i32
  %first = insertelement <2 x i32> poison, i32 %bits, i32 0
  %both = insertelement <2 x i32> %first, i32 %flag, i32 1
  ret <2 x i32> %both
}

define amdgpu_kernel void @k(ptr addrspace(1) %p) "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" {
  %x = load float, ptr addrspace(1) %p
  %results = call <2 x i32> @careful(float %x)
  store <2 x i32> %results, ptr addrspace(1) %p
  ret void
}
