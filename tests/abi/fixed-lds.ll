; What the IR has laid out in LDS stays where it is, and other variables come after it.
; RUN: wavec -mcpu=gfx942 --verify %s -o %t.s
; RUN: FileCheck %s < %t.s
; RUN: wavec run %t.s --kernel addresses --lds 4 zeros:i32:4 | FileCheck --check-prefix=PLACES %s
; RUN: llvm-as %s -o - | wavec -mcpu=gfx942 - -o %t.bitcode.s
; RUN: cmp %t.s %t.bitcode.s

; CHECK: .amdhsa_kernel addresses
; CHECK: .amdhsa_group_segment_fixed_size 108
; CHECK: .amdhsa_kernel without_a_size
; CHECK: .amdhsa_group_segment_fixed_size 80
; CHECK: .amdhsa_kernel without_variables
; CHECK: .amdhsa_group_segment_fixed_size 4096
; PLACES: arg0: 64 100 104 108

target datalayout = "p3:32:32"
target triple = "amdgcn-amd-amdhsa"

@fixed = internal addrspace(3) global [4 x i32] poison, align 4, !other !{}, !absolute_symbol !0
@shared = internal addrspace(3) global i32 poison
@own = internal addrspace(3) global i32 poison
@dynamic = external addrspace(3) global [0 x i32]
!0 = !{i32 64, i32 65}

define internal i32 @address_of_shared() noinline {
  ret i32 ptrtoint (ptr addrspace(3) @shared to i32)
}

define amdgpu_kernel void @addresses(ptr addrspace(1) %out) "amdgpu-lds-size"="100" {
  %shared = call i32 @address_of_shared()
  %all = insertelement <4 x i32> <i32 ptrtoint (ptr addrspace(3) @fixed to i32), i32 0,
                                  i32 ptrtoint (ptr addrspace(3) @own to i32),
                                  i32 ptrtoint (ptr addrspace(3) @dynamic to i32)>, i32 %shared, i32 1
  store <4 x i32> %all, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @without_a_size() {
  store volatile i32 1, ptr addrspace(3) @fixed
  ret void
}

define amdgpu_kernel void @without_variables() "amdgpu-lds-size"="4096,4096" {
  store volatile i32 1, ptr addrspace(3) inttoptr (i32 4000 to ptr addrspace(3))
  ret void
}
