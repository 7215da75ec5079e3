; Where GPUs were seen to differ from the manuals, or the manuals are silent, wavec keeps clear.
; RUN: wavec -mcpu=gfx942 %s -o - | FileCheck %s --check-prefixes=CHECK,BEFORE11
; RUN: wavec -mcpu=gfx1030 %s -o - | FileCheck %s --check-prefixes=CHECK,BEFORE11
; RUN: wavec -mcpu=gfx1201 %s -o - | FileCheck %s --check-prefixes=CHECK,GFX12
; RUN: wavec -mcpu=gfx1201 %s -o %t.hsaco
; RUN: wavec run %t.hsaco --kernel odd_base list:u8:1,2,3,4,5,6 zeros:u16:1 i64:1 | FileCheck %s --check-prefix=ODD

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: moved_minuend:
; CHECK: v_sub{{(_nc)?}}_u32_dpp
define i32 @moved_minuend(i32 %a, i32 %b) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %a, i32 177, i32 15, i32 15, i1 true)
  %result = sub i32 %moved, %b
  ret i32 %result
}

; CHECK-LABEL: moved_subtrahend:
; CHECK: v_mov_b32_dpp
; CHECK-NOT: _dpp
define i32 @moved_subtrahend(i32 %a, i32 %b) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %a, i32 177, i32 15, i32 15, i1 true)
  %result = sub i32 %b, %moved
  ret i32 %result
}

; CHECK-LABEL: moved_count:
; BEFORE11: v_mov_b32_dpp
; BEFORE11-NOT: _dpp
; GFX12: v_lshlrev_b32_dpp
define i32 @moved_count(i32 %a, i32 %b) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %a, i32 177, i32 15, i32 15, i1 true)
  %result = shl i32 %b, %moved
  ret i32 %result
}

; CHECK-LABEL: mixed_sum:
; CHECK: v_fma_mix_f32 v0, v1, 1.0, v0 op_sel_hi:[0,1,1]
define float @mixed_sum(half %a, float %b) {
  %wide = fpext half %a to float
  %result = fadd float %wide, %b
  ret float %result
}

; CHECK-LABEL: mixed_with_tiny_constant:
; CHECK: v_fma_mix_f32 v0, v{{.}}, v{{.}}, s{{[0-9]+}}
define float @mixed_with_tiny_constant(half %a, float %b) {
  %wide = fpext half %a to float
  %result = call float @llvm.fma.f32(float %wide, float %b, float 0x36A0000000000000)
  ret float %result
}

; CHECK-LABEL: mixed_while_flushing:
; CHECK: v_cvt_f32_f16
; CHECK-NOT: v_fma_mix
define float @mixed_while_flushing(half %a, float %b, float %c) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %wide = fpext half %a to float
  %result = call float @llvm.fma.f32(float %wide, float %b, float %c)
  ret float %result
}

; Some GPUs would repeat an inline 1.0 in the high half.
; CHECK-LABEL: dot_with_one_half:
; CHECK: v_dot2_f32_f16 v0, v0, s{{[0-9]+}}, v1
define float @dot_with_one_half(<2 x half> %a, float %b) {
  %result = call float @llvm.amdgcn.fdot2(<2 x half> %a, <2 x half> <half 1.0, half 0.0>, float %b, i1 false)
  ret float %result
}

; An odd base and an odd offset would each lose their lowest bit.
; CHECK-LABEL: odd_base:
; GFX12: s_load_u16 {{.*}}, 0x0
; ODD: arg1: 1541
define amdgpu_kernel void @odd_base(ptr addrspace(4) %from, ptr addrspace(1) %to, i64 %index) {
  %base = getelementptr i8, ptr addrspace(4) %from, i64 %index
  %place = getelementptr i8, ptr addrspace(4) %base, i64 3
  %value = load i16, ptr addrspace(4) %place, align 2
  store i16 %value, ptr addrspace(1) %to
  ret void
}
