// RUN: cat %S/Inputs/kernel.inc %s > %t.s
// DEFINE: %{run} = wavec run -mcpu=gfx942 %t.s zeros:u32:3 --kernel
// RUN: not %{run} bounds --block 4 2>&1 | FileCheck %s --check-prefix=BOUNDS
// RUN: %{run} bounds --block 3 | FileCheck %s --check-prefix=INSIDE
// RUN: not %{run} unwaited 2>&1 | FileCheck %s --check-prefix=WAIT
// RUN: not %{run} scalar_order 2>&1 | FileCheck %s --check-prefix=ORDER
// RUN: not %{run} race --block 128 2>&1 | FileCheck %s --check-prefix=RACE
// RUN: %{run} race --block 128 --allow-races 2>&1 | FileCheck %s --check-prefix=ALLOWED
// RUN: %{run} barrier --block 128
// RUN: not %{run} race --block 129 --allow-races 2>&1 | FileCheck %s --check-prefix=LDS
// RUN: not %{run} hazard 2>&1 | FileCheck %s --check-prefix=HAZARD
// RUN: not %{run} reversed 2>&1 | FileCheck %s --check-prefix=REVERSED
// RUN: not %{run} terms -mcpu=gfx1100 2>&1 | FileCheck %s --check-prefix=TERMS
// RUN: not %{run} endless --steps 1000 2>&1 | FileCheck %s --check-prefix=ENDLESS
// RUN: not %{run} undeclared 2>&1 | FileCheck %s --check-prefix=UNDECLARED
// RUN: not %{run} wild 2>&1 | FileCheck %s --check-prefix=WILD
// RUN: not %{run} typed 2>&1 | FileCheck %s --check-prefix=TYPED
// RUN: not %{run} absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: %{run} bounds --block 3 --trace 2>&1 | FileCheck %s --check-prefix=TRACE

// BOUNDS: error: lane 3 writes 4 bytes at {{.*}}: offset 12 in argument 0, which has 12 bytes
// BOUNDS-NEXT: at bounds+0x{{.*}}: global_store_dword v1, v31, s[2:3]
// BOUNDS-NEXT: in kernel bounds, workgroup 0,0,0, wave 0
// INSIDE: arg0: 0 1 2
// TRACE: v_lshlrev_b32
// TRACE-NEXT: v1 = 0 4 8 7ea
begin bounds
  show v0
end bounds

// The first load has landed, and the second has not.
// WAIT: error: v3 is read before a wait for the load from vector memory into it
begin unwaited
  global_load_dword v2, v1, s[2:3]
  global_load_dword v3, v1, s[2:3]
  s_waitcnt vmcnt(1)
  v_mov_b32 v4, v2
  v_mov_b32 v4, v3
end unwaited

// ORDER: error: s4 is read before a wait for the load from scalar memory into it
begin scalar_order
  s_load_dword s4, s[2:3], 0
  s_load_dword s5, s[2:3], 4
  s_waitcnt lgkmcnt(1)
  s_mov_b32 s6, s4
end scalar_order

// RACE: error: race in LDS: lane 0 reads 0, which wave 0 wrote with no barrier between
// ALLOWED: warning: race in LDS
// LDS: error: lane 0 writes 4 bytes at 0x200 in LDS, which has 512 bytes
.macro exchange name, between
begin \name
  ds_write_b32 v1, v0
  s_waitcnt lgkmcnt(0)
  \between
  v_and_b32 v1, 0xff, v1
  ds_read_b32 v2, v1
end \name, 512
.endm
exchange race, v_nop
exchange barrier, s_barrier

// HAZARD: error: {{.*}}wait state
// HAZARD-NEXT: after hazard+0x{{.*}}: v_mov_b32
begin hazard
  v_mov_b32 v2, 1
  v_mov_b32_dpp v3, v2 row_shr:1
end hazard

// REVERSED: error: the manual has DPP move the first source here, and the GPU the second
begin reversed
  settle
  v_subrev_u32_dpp v3, v0, v1 row_shr:1
end reversed

// TERMS: error: a scalar access at {{.*}} would lose the low bits of its address
begin terms
  s_add_u32 s2, s2, 2
  s_load_dword s4, s[2:3], 2
end terms

// ENDLESS: error: the workgroup has not ended after 1000 instructions
begin endless
.Lagain:
  s_branch .Lagain
end endless

// UNDECLARED: error: v32 lies beyond the registers that the kernel declares
begin undeclared
  v_mov_b32 v32, 0
end undeclared

// WILD: error: execution goes on at {{.*}}, where there is no code
begin wild
  s_setpc_b64 s[2:3]
end wild

// TYPED: error: the simulator cannot run this instruction
// TYPED-NEXT: buffer_load_format_x
begin typed
  buffer_load_format_x v2, off, s[0:3], 0
end typed

// ABSENT: error: there is no kernel 'absent'; the code holds bounds
