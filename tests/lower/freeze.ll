; A frozen value is the same to all its users, though a promise far behind it was broken.
; RUN: wavec -mcpu=gfx942 --verify %s -o %t.hsaco
; RUN: wavec run %t.hsaco list:i32:7,8,9 i32:-1 zeros:i32:1 | FileCheck %s
; CHECK: arg2: 7

define amdgpu_kernel void @wrapped_index(ptr addrspace(1) %in, i32 %a, ptr addrspace(1) %out) {
  %sum = add nuw i32 %a, 1
  %wide = zext i32 %sum to i64
  %index = freeze i64 %wide
  %is_inside = icmp ult i64 %index, 3
  br i1 %is_inside, label %read, label %end

read:
  %place = getelementptr i32, ptr addrspace(1) %in, i64 %index
  %value = load i32, ptr addrspace(1) %place
  store i32 %value, ptr addrspace(1) %out
  br label %end

end:
  ret void
}
