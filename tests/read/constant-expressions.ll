; What `opt` cannot fold stays a constant expression. Text and bitcode give the same values.
; DEFINE: %{run} = wavec run %t.hsaco zeros:u32:8 | FileCheck %s
; RUN: wavec --verify -mcpu=gfx1030 %s -o %t.hsaco && %{run}
; RUN: llvm-as %s -o %t.bc && wavec --verify -mcpu=gfx1030 %t.bc -o %t.hsaco && %{run}
; CHECK: arg0: 2 9 131073 2 1 2 30 0

target triple = "amdgcn-amd-amdhsa"

@table = internal addrspace(1) constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  store i32 extractelement (<2 x i32> bitcast (<4 x i16> <i16 1, i16 0, i16 2, i16 0> to <2 x i32>), i32 1), ptr addrspace(1) %out
  %at1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store <2 x i32> insertelement (<2 x i32> bitcast (<4 x i16> <i16 0, i16 0, i16 1, i16 2> to <2 x i32>), i32 9, i32 extractelement (<2 x i32> bitcast (<4 x i16> <i16 0, i16 0, i16 1, i16 2> to <2 x i32>), i32 0)), ptr addrspace(1) %at1, align 4
  %at3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store <3 x i32> shufflevector (<2 x i32> bitcast (<4 x i16> <i16 1, i16 0, i16 2, i16 0> to <2 x i32>), <2 x i32> poison, <3 x i32> <i32 1, i32 0, i32 1>), ptr addrspace(1) %at3, align 4
  ; As C++ points into a table of virtual functions.
  %entry = load volatile i32, ptr addrspace(1) getelementptr inbounds inrange(-8, 8) (i8, ptr addrspace(1) @table, i64 8)
  %at6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %entry, ptr addrspace(1) %at6
  ret void
}
