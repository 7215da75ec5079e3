; A constrained operation rounds as the mode says, so it is not folded, merged or fused.
; RUN: split-file %s %t
; DEFINE: %{run} = wavec run %t.hsaco list:u32:1065353216,813694976,0,0,0,0,0,0,0,0 | FileCheck %s
; RUN: wavec --verify -mcpu=gfx900 %t/modes.ll -o %t.hsaco && %{run}
; RUN: wavec --verify -mcpu=gfx942 %t/modes.ll -o %t.hsaco && %{run}
; RUN: wavec --verify -mcpu=gfx1100 %t/modes.ll -o %t.hsaco && %{run}
; RUN: wavec --verify -mcpu=gfx1201 %t/modes.ll -o %t.hsaco && %{run}
; RUN: not wavec -mcpu=gfx942 %t/division.ll -o %t.hsaco 2>&1 | FileCheck --check-prefix=REFUSED %s
; RUN: grep -v set.rounding %t/division.ll | wavec --verify -mcpu=gfx942 -o %t.hsaco

; Upward: 1 + 2^-30 loaded, the same of constants, and 2^24 + 1. Downward: the first sum again,
; 0 + -0, -0 - -0, and the f16 of 1 * 0. Last, the first sum to nearest.
; CHECK: arg0: 1065353216 813694976 1065353217 1065353217 1266679809 1065353216 2147483648 2147483648 0 1065353216{{$}}
; REFUSED: error: in function 'k': a constrained operation here can only round to nearest

;--- modes.ll
define amdgpu_kernel void @k(ptr addrspace(1) %p) strictfp {
  %in = load volatile <3 x float>, ptr addrspace(1) %p, align 4
  %one = extractelement <3 x float> %in, i32 0
  %tiny = extractelement <3 x float> %in, i32 1
  %zero = extractelement <3 x float> %in, i32 2
  %minus_zero = fneg float %zero
  call void @llvm.set.rounding(i32 2)
  %a = call float @llvm.experimental.constrained.fadd.f32(float %one, float %tiny, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %b = call float @llvm.experimental.constrained.fma.f32(float 1.0, float 1.0, float 0x3E10000000000000, metadata !"round.upward", metadata !"fpexcept.strict")
  %c = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 16777217, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.set.rounding(i32 3)
  %d = call float @llvm.experimental.constrained.fadd.f32(float %one, float %tiny, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %e = call float @llvm.experimental.constrained.fadd.f32(float %zero, float -0.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %f = call float @llvm.experimental.constrained.fsub.f32(float -0.0, float %minus_zero, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %product = call float @llvm.experimental.constrained.fmul.f32(float %one, float %zero, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %g = call half @llvm.experimental.constrained.fptrunc.f16.f32(float %product, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.set.rounding(i32 1)
  %h = call float @llvm.experimental.constrained.fadd.f32(float %one, float %tiny, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %to.a = getelementptr i8, ptr addrspace(1) %p, i32 8
  store float %a, ptr addrspace(1) %to.a
  %to.b = getelementptr i8, ptr addrspace(1) %p, i32 12
  store float %b, ptr addrspace(1) %to.b
  %to.c = getelementptr i8, ptr addrspace(1) %p, i32 16
  store float %c, ptr addrspace(1) %to.c
  %to.d = getelementptr i8, ptr addrspace(1) %p, i32 20
  store float %d, ptr addrspace(1) %to.d
  %to.e = getelementptr i8, ptr addrspace(1) %p, i32 24
  store float %e, ptr addrspace(1) %to.e
  %to.f = getelementptr i8, ptr addrspace(1) %p, i32 28
  store float %f, ptr addrspace(1) %to.f
  %to.g = getelementptr i8, ptr addrspace(1) %p, i32 32
  store half %g, ptr addrspace(1) %to.g
  %to.h = getelementptr i8, ptr addrspace(1) %p, i32 36
  store float %h, ptr addrspace(1) %to.h
  ret void
}

;--- division.ll
define amdgpu_kernel void @k(ptr addrspace(1) %p, float %x) strictfp {
  call void @llvm.set.rounding(i32 2)
  %q = call float @llvm.experimental.constrained.fdiv.f32(float %x, float 3.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  store float %q, ptr addrspace(1) %p
  ret void
}
