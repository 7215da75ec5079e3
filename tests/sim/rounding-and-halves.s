// RUN: cat %S/Inputs/kernel.inc %s > %t.s
// RUN: wavec run %t.s --block 32 zeros:u32:32 -mcpu=gfx1100
begin k
  // A scaled sum rounds once: this one is 2^-70 above a tie.
  v_mov_b32 v2, 0xb37ffffe
  v_mov_b32 v3, 0x3f800001
  s_mov_b32 vcc_lo, -1
  s_nop 3
  v_div_fmas_f32 v4, v2, v3, v3
  expect v4, 0x1f800001
  // The count of bytes may be a high half.
  v_mov_b32 v2, 0x10000
  v_alignbyte_b32 v4, 0x47, 40, v2.h
  expect v4, 0x47000000
end k
