// Frames a test's kernels. One starts with its buffer's address in s[2:3], 4 * lane in v1, and the
// lane in v0. `show` stores a register in the buffer's next row of `lanes` dwords.
.macro begin name, lanes=1
  .text
  .globl \name
  .p2align 8
  .type \name,@function
\name:
  .set row, 0
  .set row_size, 4 * \lanes
  s_load_dwordx2 s[2:3], s[0:1], 0
  v_lshlrev_b32 v1, 2, v0
  s_waitcnt lgkmcnt(0)
.endm

.macro show registers:vararg
  .irp register, \registers
  s_nop 7
  v_mov_b32 v31, \register
  global_store_dword v1, v31, s[2:3] offset:row
  .set row, row + row_size
  .endr
.endm

// Outlasts any hazard.
.macro settle
  s_nop 7
  .if .amdgcn.gfx_generation_number >= 12
  s_wait_alu 0
  .endif
.endm

// Traps unless each active lane of the register holds the value.
.macro expect register, value
  settle
  v_mov_b32 v31, \register
  v_xor_b32 v31, \value, v31
  v_cmp_ne_u32_e32 0, v31
  s_cbranch_vccz .Lequal\@
  s_trap 2
.Lequal\@:
.endm

.macro end name, lds=0, denormals=3
  s_endpgm
  .rodata
  .p2align 6
  .amdhsa_kernel \name
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_group_segment_fixed_size \lds
    .amdhsa_float_denorm_mode_32 \denormals
    .amdhsa_next_free_vgpr 32
    .amdhsa_next_free_sgpr 32
    .if .amdgcn.gfx_generation_number == 9 && .amdgcn.gfx_generation_minor >= 4
    .amdhsa_accum_offset 32
    .endif
  .end_amdhsa_kernel
.endm
