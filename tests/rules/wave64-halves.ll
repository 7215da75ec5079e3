; RDNA issues a wave64 in halves, so a lane mask may not take the place of a scalar source.
; RUN: wavec -mcpu=gfx1100 -mattr=+wavefrontsize64 --verify %s -o %t.hsaco
; RUN: wavec check %t.hsaco | FileCheck %s --allow-empty --implicit-check-not=wave64-overwrites
; RUN: echo 'v_cmp_lt_u32 s[0:1], s0, v0' > %t.s
; RUN: wavec check -mcpu=gfx1100 -mattr=+wavefrontsize64 %t.s | FileCheck %s --check-prefix=WARNS
; WARNS: [wave64-overwrites-source]

define i32 @between(i32 inreg %low, i32 inreg %high, i32 %value) {
  %below = icmp ult i32 %value, %high
  %above = icmp ugt i32 %value, %low
  %inside = and i1 %above, %below
  %result = select i1 %inside, i32 %value, i32 7
  ret i32 %result
}
