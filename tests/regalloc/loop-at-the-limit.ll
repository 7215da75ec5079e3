; Values keep their names in a loop that just fits, so none may leave there. An instruction that
; reads one value twice needs no copy of it.
; RUN: seq 16 32 | xargs -I{} %build/wavec --verify -mcpu=gfx1030 --max-vgprs={} %s -o %t.hsaco

define amdgpu_kernel void @square(ptr addrspace(1) %p, i32 %n) {
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <16 x float>, ptr addrspace(1) %p, i32 %item
  %kept = load volatile <16 x float>, ptr addrspace(1) %own
  %first = load volatile float, ptr addrspace(1) %own
  br label %loop
loop:
  %x = phi float [%first, %entry], [%y, %loop]
  %trip = phi i32 [0, %entry], [%next, %loop]
  %square = fmul float %x, %x
  %y = fsub float %square, %x
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %crowd = load volatile <16 x float>, ptr addrspace(1) %own
  store volatile <16 x float> %kept, ptr addrspace(1) %own
  store volatile <16 x float> %crowd, ptr addrspace(1) %own
  store volatile float %y, ptr addrspace(1) %own
  ret void
}
