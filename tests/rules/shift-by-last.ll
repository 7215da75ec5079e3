; These GPUs misread a 64-bit shift's count in a wave's last VGPR.
; RUN: wavec -mcpu=gfx90a %s -o - | FileCheck %s
; RUN: wavec -mcpu=gfx950 %s -o - | FileCheck %s
; CHECK-NOT: v_lshlrev_b64 {{.*}}, v7,
; CHECK: v_lshlrev_b64 {{.*}}, v{{[0-6]}},

define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %value) {
  %count = call i32 asm "v_mov_b32 $0, 3", "={v7}"()
  %wide = zext i32 %count to i64
  %result = shl i64 %value, %wide
  store i64 %result, ptr addrspace(1) %out
  ret void
}
