// The forms that wavec emits and llc does not, so that llc's code cannot vouch for the simulator.
// Each value is worked out from the manuals' pseudo-code. docs/witnesses.md lists the forms.
// RUN: cat %S/Inputs/kernel.inc %s > %t.s
// DEFINE: %{run} = wavec run %t.s --block 32 zeros:u32:32 --kernel
// RUN: %{run} forms -mcpu=gfx900
// RUN: %{run} forms -mcpu=gfx942
// RUN: %{run} forms -mcpu=gfx950
// RUN: %{run} forms -mcpu=gfx1030
// RUN: %{run} forms -mcpu=gfx1100
// RUN: %{run} forms -mcpu=gfx1151
// RUN: %{run} forms -mcpu=gfx1201
// RUN: not %{run} unequal -mcpu=gfx1100 2>&1 | FileCheck %s

// CHECK: s_trap
begin unequal
  expect v0, 0
end unequal

.set generation, .amdgcn.gfx_generation_number
.set minor, .amdgcn.gfx_generation_minor

.macro expect_scc value
  s_cselect_b32 s31, 1, 0
  expect s31, \value
.endm

// Of the short compare before it.
.macro expect_vcc value
  settle
  v_cndmask_b32_e32 v30, 0, v29
  expect v30, \value
.endm

begin forms
  v_mov_b32 v29, 1
  v_mov_b32 v2, 0xc1004200 // -2.5 above 3.0
  v_mov_b32 v3, 0x80ff7f01
  v_mov_b32 v4, 0xc0200000 // -2.5
  v_mov_b32 v5, 0x3fc00000 // 1.5
  s_mov_b32 s8, 0x11112222
  s_mov_b32 s9, 0x33334444

// The scalar unit.
  s_mov_b32 s4, 0xfffffff0
.if generation == 9
  s_mov_b32 s5, -1
  s_andn1_saveexec_b64 s[6:7], s[4:5]
.else
  s_andn1_saveexec_b32 s6, s4
.endif
  s_mov_b32 s4, exec_lo
  s_mov_b32 exec_lo, s6
  expect s4, 15
  expect s6, -1
  s_lshl1_add_u32 s4, 0x80000001, 5
  expect_scc 1
  expect s4, 7
  s_pack_lh_b32_b16 s4, s8, s9
  expect s4, 0x33332222
  s_pack_ll_b32_b16 s4, s8, s9
  expect s4, 0x44442222
  s_bcnt1_i32_b32 s4, s8
  expect s4, 8
  s_flbit_i32_b32 s4, s8
  expect s4, 3
.if generation < 12
  s_mov_b32 s4, 0x10000 // the immediate is not sign-extended
  s_cmpk_gt_u32 s4, 0x8000
  expect_scc 1
  s_cmpk_lt_u32 s4, 0xffff
  expect_scc 0
.endif
  // A far address keeps scc in its lowest bit.
  s_cmp_eq_u32 0, 0
  s_addc_u32 s4, 16, 0x2000
  settle
  s_bitcmp1_b32 s4, 0
  s_bitset0_b32 s4, 0
  expect_scc 1
  expect s4, 0x2010
  // The borrow orders pairs: 0xffffffff_00000001 < 0xffffffff_00000002, but not 1_00000001 < 2.
  s_cmp_lt_u32 1, 2
  s_subb_u32 s4, -1, -1
  expect_scc 1
  s_cmp_lt_u32 1, 2
  s_subb_u32 s4, 1, 0
  expect_scc 0
.if generation * 10 + minor >= 115
  s_mov_b32 s5, 0x7f800001
  settle
  s_max_f32 s4, s5, s5 // makes a NaN quiet
  expect s4, 0x7fc00001
  settle
  s_cmp_o_f32 s4, 1.0
  expect_scc 0
  s_cmp_lg_f32 s4, 1.0
  expect_scc 0
  settle
  s_min_f32 s4, s4, 2.0
  expect s4, 0x40000000
  s_cvt_f32_f16 s4, 0x4200
  expect s4, 0x40400000
.endif

// Whole dwords.
  v_mov_b32 v6, 1
  v_mov_b32 v7, 2
  v_swap_b32 v6, v7
  expect v6, 2
  expect v7, 1
  v_cvt_flr_i32_f32 v6, v4
  expect v6, -3
  v_cvt_i32_f32 v6, |v4|
  expect v6, 2
  v_frexp_exp_i32_f32 v6, -|v4|
  expect v6, 2
  v_frexp_mant_f32 v6, -v4
  expect v6, 0x3f200000
  v_sub_nc_i32 v6, v3, v5 clamp
  expect v6, 0x80000000
  v_mov_b32 v6, 0xffc00000
  v_cmp_lg_f32_e32 v6, v5
  expect_vcc 0
  v_cmp_lg_f32_e32 v4, v5
  expect_vcc 1
.if generation == 9
  v_cmp_nlg_f32 vcc, |v6|, v5
  settle
  v_cndmask_b32 v6, v5, neg(0), vcc
  expect v6, 0x80000000
.endif
.if generation >= 11
  v_maxmin_f32 v6, |v4|, v5, 2.0 // the larger of two, then the smaller
  expect v6, 0x40000000
  v_minmax_f32 v6, -v4, v5, 1.0
  expect v6, 0x3fc00000
.endif
.if generation == 9 && minor == 5
  v_mov_b32 v7, 0xff00
  v_mov_b32 v8, 0x0ff0
  v_mov_b32 v9, 0x3333
  v_bitop3_b32 v6, v7, v8, v9 bitop3:0x6a // (a & b) ^ c
  expect v6, 0x3c33
  v_bitop3_b32 v6, v7, v8, v9 bitop3:0xa8 // (a | b) & c
  expect v6, 0x3330
.endif

// Parts of a dword, by SDWA.
.if generation < 11
  v_add_nc_u32_sdwa v6, v3, v3 src0_sel:BYTE_3 src1_sel:WORD_1
  expect v6, 0x817f
  v_lshlrev_b32_sdwa v6, 4, v3 src1_sel:BYTE_2
  expect v6, 0xff0
  v_mul_u32_u24_sdwa v6, v3, v3 src0_sel:BYTE_3 src1_sel:BYTE_1
  expect v6, 0x3f80
  v_min_i32_sdwa v6, sext(v3), sext(v3) src0_sel:BYTE_3 src1_sel:BYTE_0
  expect v6, -128
.if generation == 9
  v_cmp_lt_i32_sdwa vcc, sext(v3), sext(v3) src0_sel:BYTE_2 src1_sel:BYTE_0
  expect_vcc 1
  v_cmp_lt_u16_sdwa vcc, v3, v3 src0_sel:WORD_1 src1_sel:DWORD
  expect_vcc 0
  v_cmp_lt_f16_sdwa vcc, v2, v2 src0_sel:WORD_1 src1_sel:DWORD
  expect_vcc 1
.else
  v_cmp_le_i16_sdwa vcc_lo, v3, v2 src0_sel:WORD_1 src1_sel:WORD_1
  expect_vcc 1
  v_cmp_eq_f16_sdwa vcc_lo, |v2|, v2 src0_sel:WORD_1 src1_sel:WORD_1
  expect_vcc 0
.endif
  v_mov_b32 v6, v3
  v_cvt_f16_f32_sdwa v6, v5 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE
  expect v6, 0x3e007f01
  v_mov_b32 v7, 0xfffd0000
  v_cvt_f16_i16_sdwa v6, v7 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:WORD_1
  expect v6, 0xc2007f01
  v_mov_b32 v7, 0x4400
  v_rcp_f16_sdwa v6, -v7 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE
  expect v6, 0xb4007f01
.endif

// Halves, by op_sel.
  v_mov_b32 v6, v3
.if generation < 11
  v_fma_f16 v6, v2, v2, v2 op_sel:[1,0,1,1] // -2.5 * 3 - 2.5
  expect v6, 0xc9007f01
.else
  v_fma_f16 v6.h, v2.h, v2.l, v2.h
  expect v6, 0xc9007f01
  v_floor_f16 v6.h, v2.h
  expect v6, 0xc2007f01
  v_trunc_f16_e64 v6.l, |v2.h|
  expect v6, 0xc2004000
  v_cvt_f16_f32_e64 v6.h, -v5
  expect v6, 0xbe004000
  v_cvt_f32_f16_e64 v6, -v2.h
  expect v6, 0x40200000
  v_cmp_lt_f16_e64 vcc_lo, v2.h, v2.l
  expect_vcc 1
  v_cmp_lt_f16_e64 vcc_lo, v2.l, |v2.h|
  expect_vcc 0
  s_mov_b32 s4, 0x40003c00
  settle
  v_mul_f16_e64 v6.l, s4, v2.l op_sel:[1,0,0]
  expect v6, 0x40204600
.endif

// Packed and mixed operands.
  v_pk_sub_u16 v6, 5, v3 op_sel_hi:[0,1]
  expect v6, 0x7f068104
  v_pk_fma_f16 v6, v2, v2, v2 op_sel:[1,0,0] // 6.25 - 2.5 above -7.5 + 3
  expect v6, 0x4380c480
  v_pk_add_f16 v6, v2, 2.0 op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
  expect v6, 0xc4803c00
.if generation == 9 && minor >= 4
  v_pk_fma_f32 v[6:7], v[4:5], v[4:5], v[4:5] op_sel_hi:[0,1,0] neg_lo:[0,1,0] neg_hi:[0,1,0]
  expect v6, 0xc10c0000 // -6.25 - 2.5
  expect v7, 0x3fa00000 // 3.75 - 2.5
  v_dot4_i32_i8 v6, v3, v3, 2
  expect v6, 32517
.endif
.if generation > 9 || minor >= 4
  v_dot2_f32_f16 v6, v2, v2, v5
  expect v6, 0x41860000
  v_fma_mix_f32 v6, v2, 1.0, v5 op_sel:[1,0,0] op_sel_hi:[1,1,0]
  expect v6, 0xbf800000
  v_fma_mix_f32 v6, v2, 0, neg(0) op_sel:[1,0,0] op_sel_hi:[1,0,0]
  expect v6, 0x80000000
  v_mov_b32 v6, v3
  v_fma_mixhi_f16 v6, v2, v5, neg(0) op_sel_hi:[1,0,0]
  expect v6, 0x44807f01
  // 1 + 2^-11 + 2^-30 is rounded twice: to a tie, then down to even.
  v_mov_b32 v7, 0x3f801000
  v_mov_b32 v8, 0x30800000
  v_fma_mixlo_f16 v6, v7, 1.0, v8 op_sel_hi:[0,1,0]
  expect v6, 0x44803c00
.endif

// DPP on arithmetic. Lanes past the row's start read 0; those of a row that is off keep their value.
  v_cvt_f32_u32 v7, v0
  v_mov_b32 v8, -1.0
  settle
  v_max_f32_dpp v6, v7, v8 row_shr:2 bound_ctrl:1
  v_add_f32_dpp v9, v7, v8 row_shr:1 bound_ctrl:1
  v_add_nc_u32_dpp v10, v0, v0 quad_perm:[2,3,0,1]
  settle
  v_readlane_b32 s4, v6, 17
  v_readlane_b32 s5, v6, 18
  v_readlane_b32 s6, v9, 4
  v_readlane_b32 s7, v10, 5
  expect s4, 0
  expect s5, 0x41800000
  expect s6, 0x40000000
  expect s7, 12
.if generation == 9
  v_sub_u32 v6, 0, v0
  settle
  v_max_i32_dpp v6, v6, v6 row_bcast:15 row_mask:0xa
  settle
  v_readlane_b32 s4, v6, 14
  v_readlane_b32 s5, v6, 20
  expect s4, -14
  expect s5, -15
.endif

// Memory: high halves, and offsets below the base.
  v_add_nc_u32 v7, 64, v1
  global_store_short_d16_hi v7, v3, s[2:3] offset:-64
  s_mov_b64 s[12:13], s[2:3]
  s_mov_b32 s14, 128
  s_mov_b32 s15, 0x31020000
  s_mov_b32 s4, 0
  settle
  buffer_store_byte_d16_hi v3, v1, s[12:15], s4 offen offset:3
  s_waitcnt 0
  global_load_dword v6, v7, s[2:3] offset:-64
  s_waitcnt 0
  expect v6, 0xff0080ff
.if generation > 9 || minor < 4
  buffer_store_short_d16_hi v2, v1, s[12:15], s4 offen
  buffer_load_short_d16_hi v6, v1, s[12:15], s4 offen
  s_waitcnt 0
  expect v6, 0xc10080ff
.endif
end forms
