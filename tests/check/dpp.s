; RUN: wavec check -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,GFX10 --implicit-check-not=warning:
; RUN: wavec check -mcpu=gfx1100 %s | FileCheck %s --implicit-check-not=warning:

	v_subrev_f32_dpp v0, v1, v2 row_shr:1
; CHECK: dpp.s:[[@LINE+1]]: warning: {{.*}} [dpp-on-reversed]
	v_subrev_nc_u32_dpp v0, v1, v2 row_shr:1
; GFX10: dpp.s:[[@LINE+1]]: warning: {{.*}} [dpp-on-reversed]
	v_lshlrev_b32_dpp v0, v1, v2 row_shr:1
	s_endpgm
