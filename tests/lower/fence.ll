; Nothing is contracted across an arithmetic fence, though a negation or a vector lies between.
; RUN: wavec -mcpu=gfx942 --verify %s -o - | FileCheck %s --implicit-check-not=fma
; CHECK-COUNT-3: v_{{(pk_)?}}mul_f

define float @negated(float %a, float %b, float %c) {
  %product = fmul contract float %a, %b
  %negated = fneg float %product
  %fenced = call float @llvm.arithmetic.fence(float %negated)
  %sum = fadd contract float %fenced, %c
  ret float %sum
}

define <2 x float> @packed(<2 x float> %a, <2 x float> %b, <2 x float> %c) {
  %product = fmul contract <2 x float> %a, %b
  %fenced = call <2 x float> @llvm.arithmetic.fence(<2 x float> %product)
  %sum = fadd contract <2 x float> %fenced, %c
  ret <2 x float> %sum
}

define <2 x half> @halves(<2 x half> %a, <2 x half> %b, <2 x half> %c) {
  %product = fmul contract <2 x half> %a, %b
  %fenced = call <2 x half> @llvm.arithmetic.fence(<2 x half> %product)
  %sum = fadd contract <2 x half> %fenced, %c
  ret <2 x half> %sum
}
