; 1 / x needs no product. The 1 is known by its value: here it is one half of a packed constant.
; RUN: wavec --verify -mcpu=gfx1100 %s -o %t.hsaco
; RUN: wavec run %t.hsaco list:f16:2,4 | FileCheck %s
; CHECK: arg0: 0.5 0.25{{$}}

define amdgpu_kernel void @k(ptr addrspace(1) %pair) {
  %divisors = load <2 x half>, ptr addrspace(1) %pair
  %ones = call <2 x half> @llvm.fabs.v2f16(<2 x half> splat (half 1.0))
  %inverses = fdiv <2 x half> %ones, %divisors
  store <2 x half> %inverses, ptr addrspace(1) %pair
  ret void
}
