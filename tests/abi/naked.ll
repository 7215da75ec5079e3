; A naked function saves no register, and is never inlined.
; RUN: wavec -mcpu=gfx942 --verify %s -o - | FileCheck %s

; CHECK-LABEL: caller:
; CHECK: s_swappc_b64
; CHECK-LABEL: bare:
; CHECK-NOT: scratch_store
; CHECK: s_setpc_b64

define internal void @bare() naked {
  call void asm sideeffect "s_setpc_b64 s[30:31]", "~{v40}"()
  unreachable
}

define amdgpu_kernel void @caller() {
  call void @bare()
  ret void
}
