; The wave may skip %work on its last trip, so the SGPR copy of %sum made there cannot serve %exit.
; RUN: wavec --verify -mcpu=gfx1030 %s -o %t.hsaco
; RUN: wavec run %t.hsaco --block 4 zeros:f32:4 f32:1.5 | FileCheck %s
; CHECK: arg0: 6 6 0 0

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr float, ptr addrspace(1) %out, i32 %item
  br label %loop
loop:
  %trip = phi i32 [0, %entry], [%next, %latch]
  %is_due = icmp eq i32 %trip, %item
  %is_low = icmp ult i32 %item, 2
  %works = and i1 %is_due, %is_low
  br i1 %works, label %work, label %latch
work:
  %sum = fadd float %x, %x
  %total = call float @add_to(ptr addrspace(1) %own, float inreg %sum)
  %is_done = fcmp ogt float %total, 0.0
  br i1 %is_done, label %exit, label %latch
latch:
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %end
exit:
  call float @add_to(ptr addrspace(1) %own, float inreg %sum)
  br label %end
end:
  ret void
}

define internal float @add_to(ptr addrspace(1) %place, float inreg %amount) noinline {
  %old = load float, ptr addrspace(1) %place
  %new = fadd float %old, %amount
  store float %new, ptr addrspace(1) %place
  ret float %new
}
