/* OP(name, text, properties). HIGH and LOW say at which level the operation may appear; the types
 * after "low:" are all that selection takes. Operands come first in a comment, then `aux`. */

OP(NOP, "nop", HIGH | LOW) /* a removed instruction; it is in no block */

/* Values that lie in no block, but for a low GLOBAL, which takes instructions. */
OP(UNDEF, "undef", HIGH | LOW)
OP(CONSTANT, "constant", HIGH | LOW) /* `bits`, zero-extended; 0 is also any type's zero */
OP(AGGREGATE, "aggregate", HIGH)     /* constant elements or fields; a wide integer's i64 words */
OP(GLOBAL, "global", HIGH | LOW)     /* aux: the global, whose address this is */
OP(ARGUMENT, "argument", HIGH)       /* aux: its position */

/* Integers. low: i32. ADD and SUB also take any number of dwords, shifts i64 (the count is an i32,
 * taken modulo the width), logic i1; ADD to MUL and SHL to SSUB_SAT also <2 x i16>. */
OP(ADD, "add", HIGH | LOW | COMMUTES)
OP(SUB, "sub", HIGH | LOW)
OP(MUL, "mul", HIGH | LOW | COMMUTES)
OP(AND, "and", HIGH | LOW | COMMUTES)
OP(OR, "or", HIGH | LOW | COMMUTES)
OP(XOR, "xor", HIGH | LOW | COMMUTES)
OP(SHL, "shl", HIGH | LOW)
OP(LSHR, "lshr", HIGH | LOW)
OP(ASHR, "ashr", HIGH | LOW)
OP(UMIN, "umin", HIGH | LOW | COMMUTES)
OP(UMAX, "umax", HIGH | LOW | COMMUTES)
OP(SMIN, "smin", HIGH | LOW | COMMUTES)
OP(SMAX, "smax", HIGH | LOW | COMMUTES)
OP(UADD_SAT, "uadd.sat", HIGH | LOW | COMMUTES)
OP(USUB_SAT, "usub.sat", HIGH | LOW)
OP(SADD_SAT, "sadd.sat", HIGH | LOW | COMMUTES)
OP(SSUB_SAT, "ssub.sat", HIGH | LOW)
OP(ABS, "abs", HIGH | LOW)
OP(CTPOP, "ctpop", HIGH | LOW)
OP(BITREVERSE, "bitreverse", HIGH | LOW)
OP(FSHR, "fshr", HIGH | LOW)
OP(FSHL, "fshl", HIGH)
OP(UDIV, "udiv", HIGH)
OP(SDIV, "sdiv", HIGH)
OP(UREM, "urem", HIGH)
OP(SREM, "srem", HIGH)
OP(UMUL_HIGH, "umul.high", LOW | COMMUTES)
OP(SMUL_HIGH, "smul.high", LOW | COMMUTES)
OP(UMAD_WIDE, "umad.wide", LOW | COMMUTES) /* i32 times i32 plus i64 */
OP(SMAD_WIDE, "smad.wide", LOW | COMMUTES)
OP(FIND_HIGH, "find.high", LOW)     /* leading zeros, or -1 for 0 */
OP(FIND_LOW, "find.low", LOW)       /* trailing zeros, or -1 for 0 */
OP(SIGNED_FIELD, "signed.field", LOW) /* value, constant offset, constant width */
OP(PACK, "pack", LOW)               /* the low halves of two dwords, the first one lowest */
OP(PERMUTE, "permute", LOW)         /* high, low, constant selector, as v_perm_b32 */

/* Floats. low: f16, f32, f64; FADD to FCANONICALIZE also <2 x half>; FADD to FABS also
 * <2 x float> where the GPU has packed f32. */
OP(FADD, "fadd", HIGH | LOW | COMMUTES)
OP(FMUL, "fmul", HIGH | LOW | COMMUTES)
OP(FMA, "fma", HIGH | LOW | COMMUTES)
OP(FNEG, "fneg", HIGH | LOW)
OP(FABS, "fabs", HIGH | LOW)
OP(FMIN, "minnum", HIGH | LOW | COMMUTES)
OP(FMAX, "maxnum", HIGH | LOW | COMMUTES)
OP(FCANONICALIZE, "canonicalize", HIGH | LOW)
OP(FFLOOR, "floor", HIGH | LOW)
OP(FCEIL, "ceil", HIGH | LOW)
OP(FTRUNC, "ftrunc", HIGH | LOW)
OP(FRINT, "rint", HIGH | LOW)
OP(FSUB, "fsub", HIGH)
OP(FDIV, "fdiv", HIGH) /* aux: the bits of !fpmath's float, or 0 */
OP(FREM, "frem", HIGH)

/* aux: the predicate, and above its 8 bits the operands' type. low: i32, i64, f16, f32, f64. */
OP(ICMP, "icmp", HIGH | LOW)
OP(FCMP, "fcmp", HIGH | LOW)
OP(SELECT, "select", HIGH | LOW) /* condition, if true, if false. low: i32 */

/* aux: the operand's type. low: f16 and f64 to and from f32; i32 to and from f32 and f64. */
OP(FPEXT, "fpext", HIGH | LOW)
OP(FPTRUNC, "fptrunc", HIGH | LOW)
OP(UITOFP, "uitofp", HIGH | LOW)
OP(SITOFP, "sitofp", HIGH | LOW)
OP(FPTOUI, "fptoui", HIGH | LOW)
OP(FPTOSI, "fptosi", HIGH | LOW)
OP(TRUNC, "trunc", HIGH)
OP(ZEXT, "zext", HIGH)
OP(SEXT, "sext", HIGH)
OP(BITCAST, "bitcast", HIGH)
OP(PTRTOINT, "ptrtoint", HIGH)
OP(INTTOPTR, "inttoptr", HIGH)
OP(ADDRSPACECAST, "addrspacecast", HIGH)

OP(FREEZE, "freeze", HIGH)
OP(NARROW, "narrow", HIGH)   /* the operand, which a range says fits in aux unsigned bits */
OP(PTR_ADD, "ptradd", HIGH)  /* pointer, signed index; aux: bytes for each step */
OP(EXTRACT_ELEMENT, "extractelement", HIGH) /* vector, index */
OP(INSERT_ELEMENT, "insertelement", HIGH)   /* vector, element, index */
OP(SHUFFLE, "shufflevector", HIGH)          /* aux: the mask in `words`, IR_NONE for undefined */
OP(EXTRACT_VALUE, "extractvalue", HIGH)     /* aggregate; aux: the first leaf */
OP(INSERT_VALUE, "insertvalue", HIGH)       /* aggregate, member; aux: the first leaf */
OP(EXTRACT, "extract", LOW)                 /* tuple; aux: the first dword */
OP(CONCAT, "concat", LOW)                   /* values of any number of dwords, lowest first */

/* Memory. aux: the access. ir/access.h gives the operands. */
OP(ALLOCA, "alloca", HIGH | LOW) /* i32 count; the access has one element's size and alignment */
OP(LOAD, "load", HIGH | LOW | ACCESSES)
OP(STORE, "store", HIGH | LOW | ACCESSES | EFFECT)
OP(ATOMIC, "atomicrmw", HIGH | LOW | ACCESSES | EFFECT)
OP(CMPXCHG, "cmpxchg", HIGH | LOW | ACCESSES | EFFECT)
OP(FENCE, "fence", HIGH | LOW | ACCESSES | EFFECT)

/* aux: the call. Operands are the arguments; CALL has the callee last. */
OP(INTRINSIC, "intrinsic", HIGH | LOW)
OP(CALL, "call", HIGH | LOW | EFFECT)
OP(ASM, "asm", HIGH | LOW)
OP(VA_ARG, "va_arg", HIGH | EFFECT)

OP(MACHINE, "machine", LOW) /* one instruction, operands as in its row; aux: see ir_machine_aux */
OP(RESULT, "result", LOW)   /* of a MACHINE, CALL or ASM just before it; aux: which one */
OP(INPUT, "input", LOW)     /* a register that is set on entry; aux: which one */
OP(PER_LANE, "per.lane", LOW) /* the operand, copied to a vector register at this very place */

OP(PHI, "phi", HIGH | LOW) /* aux: each operand's block, in `words` */

/* Terminators. Their targets are the block's successors. */
OP(JUMP, "jump", HIGH | LOW | EFFECT)
OP(BRANCH, "branch", HIGH | LOW | EFFECT) /* condition; targets: if true, if false */
OP(SWITCH, "switch", HIGH | EFFECT)       /* value, cases; targets: the default, then each case's */
OP(RETURN, "ret", HIGH | LOW | EFFECT)
OP(UNREACHABLE, "unreachable", HIGH | EFFECT)
