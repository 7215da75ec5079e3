; A loop with two entries leaves scalars undefined on one way in. Some get spill lanes that nothing
; writes, and the descriptor must count their VGPR all the same.
; RUN: wavec --verify -mcpu=gfx950 --max-sgprs=32 %s -o %t.hsaco
; RUN: wavec check %t.hsaco

define amdgpu_kernel void @two_entries(ptr addrspace(1) %out, i1 %v342, i32 %v478, i1 %v518, i32 %v525, i1 %v526) {
  %v108 = call i32 @llvm.amdgcn.workitem.id.x()
  %v109 = icmp eq i32 %v108, 0
  br i1 %v109, label %node103, label %node105
node103:
  %a.0 = phi <32 x i32> [ zeroinitializer, %0 ], [ %a.2, %onward523 ]
  %b.0 = phi <32 x i32> [ zeroinitializer, %0 ], [ %b.5, %onward523 ]
  %c.0 = phi <32 x i32> [ zeroinitializer, %0 ], [ %c.2, %onward523 ]
  br i1 %v342, label %node332, label %node329
node329:
  br label %node329
node332:
  %v210 = call { <32 x i32>, <32 x i1> } @llvm.umul.with.overflow.v32i32(<32 x i32> %b.0, <32 x i32> %a.0)
  %v212 = extractvalue { <32 x i32>, <32 x i1> } %v210, 0
  %v483 = shufflevector <32 x i32> %v212, <32 x i32> zeroinitializer, <3 x i32> <i32 4, i32 26, i32 12>
  %v484 = trunc <3 x i32> %v483 to <3 x i8>
  %v489 = extractelement <3 x i8> %v484, i32 %v478
  br i1 %v518, label %node104, label %end
node104:
  %a.2 = phi <32 x i32> [ zeroinitializer, %node332 ], [ zeroinitializer, %onward523 ], [ zeroinitializer, %node105 ]
  %b.5 = phi <32 x i32> [ zeroinitializer, %node332 ], [ zeroinitializer, %onward523 ], [ zeroinitializer, %node105 ]
  %c.2 = phi <32 x i32> [ zeroinitializer, %node332 ], [ zeroinitializer, %onward523 ], [ zeroinitializer, %node105 ]
  %byte = phi i8 [ %v489, %node332 ], [ 0, %onward523 ], [ 0, %node105 ]
  br i1 %v526, label %onward523, label %node105
onward523:
  %v532 = trunc i8 %byte to i1
  br i1 %v532, label %node104, label %node103
node105:
  br label %node104
end:
  store <32 x i32> %c.0, ptr addrspace(1) %out
  ret void
}
