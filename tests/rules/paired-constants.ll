; These ops repeat an inline constant in both halves of a pair, so <1.0, 0.0> cannot be one.
; RUN: wavec -mcpu=gfx1201 %s -o %t.hsaco
; RUN: wavec run %t.hsaco --block 32 f16:3,5 zeros:f16:2 zeros:f16:8 | FileCheck %s
; CHECK: arg1: 3 3
; CHECK: arg2: 1 0 1 0 1 0 1 0

define amdgpu_kernel void @k(<2 x half> %a, ptr addrspace(1) %dots, ptr addrspace(1) %sums) {
  %plain = call half @llvm.amdgcn.fdot2.f16.f16(<2 x half> %a, <2 x half> <half 1.0, half 0.0>, half 0.0)
  %wide = call float @llvm.amdgcn.fdot2.f32.bf16(<2 x bfloat> <bfloat 3.0, bfloat 5.0>, <2 x bfloat> <bfloat 1.0, bfloat 0.0>, float 0.0, i1 false)
  %narrow = fptrunc float %wide to half
  %first = insertelement <2 x half> poison, half %plain, i32 0
  %both = insertelement <2 x half> %first, half %narrow, i32 1
  store <2 x half> %both, ptr addrspace(1) %dots
  %sum = call <8 x half> @llvm.amdgcn.wmma.f16.16x16x16.f16.v8f16.v8f16(<8 x half> zeroinitializer, <8 x half> zeroinitializer,
      <8 x half> <half 1.0, half 0.0, half 1.0, half 0.0, half 1.0, half 0.0, half 1.0, half 0.0>, i1 false)
  store <8 x half> %sum, ptr addrspace(1) %sums
  ret void
}
