; gfx950 may lose the high dword of a second source, so that source comes first.
; RUN: wavec -mcpu=gfx950 %s -o - | FileCheck %s
; CHECK: v_pk_fma_f32 v[{{[0-9:]+}}], v[{{[0-9:]+}}], v[0:1], v[4:5] op_sel:[1,0,0] neg_lo:[0,1,0] neg_hi:[0,1,0]
; RUN: echo 'v_pk_mul_f32 v[0:1], v[0:1], v[2:3] op_sel:[0,1]' > %t.s
; RUN: wavec check -mcpu=gfx950 %t.s | FileCheck %s --check-prefix=WARNS
; WARNS: [packed-high-second]

define <2 x float> @scaled(<2 x float> %a, ptr addrspace(1) %p, <2 x float> %c) {
  %b = load <2 x float>, ptr addrspace(1) %p
  %negated = fneg <2 x float> %a
  %high = shufflevector <2 x float> %b, <2 x float> poison, <2 x i32> <i32 1, i32 1>
  %result = call <2 x float> @llvm.fma.v2f32(<2 x float> %negated, <2 x float> %high, <2 x float> %c)
  ret <2 x float> %result
}
