// Which halves a dot product of pairs takes. The pair in v2 is 3 and 5, that in v3 is 7 and 11.
// RUN: cat %S/Inputs/kernel.inc %s > %t.s
// RUN: wavec run %t.s --block 32 zeros:u32:32 -mcpu=gfx1030
// RUN: wavec run %t.s --block 32 zeros:u32:32 -mcpu=gfx1100
begin k
  v_mov_b32 v2, 0x45004200
  v_mov_b32 v3, 0x49804700
.if .amdgcn.gfx_generation_number == 10
  // 5 * 7 - 3 * 11: the halves cross first, and then the high one is negated.
  v_dot2_f32_f16 v4, v2, v3, 0 op_sel:[1,0,0] op_sel_hi:[0,1,1] neg_hi:[1,0,0]
  expect v4, 2.0
  v_dot2_u32_u16 v4, 1, 0xb8000, 5 op_sel_hi:[0,1,1] clamp
  expect v4, 0x8010
.endif
  // 2 * 3, and from gfx11 on 2 * 5 too.
  v_mov_b32 v4, 0
  v_dot2c_f32_f16 v4, 2.0, v2
  v_mov_b32 v5, 0
  v_pk_fmac_f16 v5, 2.0, v2
.if .amdgcn.gfx_generation_number == 10
  expect v4, 0x40c00000
  expect v5, 0x00004600
.else
  expect v4, 0x41800000
  expect v5, 0x49004600
.endif
end k
