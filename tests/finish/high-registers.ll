; A short form spends a bit of the register's number on the half, even for a pair of 8-bit floats.
; RUN: wavec --verify -mcpu=gfx1201 %s -filetype=asm -o - | FileCheck %s

; CHECK: v_cvt_pk_f32_fp8_e64 v[{{[0-9:]+}}], v200.l
define amdgpu_kernel void @unpack(ptr addrspace(1) %out) #0 {
  %packed = call i32 asm "v_mov_b32 $0, 1", "={v200}"()
  %pair = call <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32 %packed, i1 false)
  store <2 x float> %pair, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,32" }
