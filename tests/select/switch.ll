; RUN: wavec -mcpu=gfx1100 %s -o - -filetype=asm --verify | FileCheck %s
; RUN: wavec -mcpu=gfx942 %s -o %t.hsaco --verify
; RUN: wavec run %t.hsaco --block 6 list:i32:-1,2,7,9,3,-5 zeros:i32:6 | FileCheck %s --check-prefix=RESULT

; The cases -1 and 7 are tested behind a range that only -1 lies in. So the mask of -1 is its compare
; alone, and no lane passes the test for 7.
; CHECK:     v_cmp_eq_u32{{.*}} -1
; CHECK-NOT: s_cbranch
; CHECK:     s_endpgm
; RESULT: arg1: 10 40 30 30 40 40
define amdgpu_kernel void @cases(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %x = load i32, ptr addrspace(1) %from
  %is_low = icmp slt i32 %x, 5
  br i1 %is_low, label %low, label %high
low:
  switch i32 %x, label %other [ i32 -1, label %first
                                i32 7, label %second ]
first:
  store i32 10, ptr addrspace(1) %to
  br label %done
second:
  store i32 20, ptr addrspace(1) %to
  br label %done
other:
  store i32 40, ptr addrspace(1) %to
  br label %done
high:
  store i32 30, ptr addrspace(1) %to
  br label %done
done:
  ret void
}
