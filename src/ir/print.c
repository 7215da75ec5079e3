#include "ir/print.h"

#include "ir/intrinsic.h"
#include "isa/isa.h"

enum { DEEPEST_CONSTANT = 8 };

const char *ir_op_name(enum ir_op op)
{
    static const char names[IR_OP_COUNT][16] = {
#define OP(name, text, properties) [IR_##name] = text,
#include "ir/ops.inc"
#undef OP
    };
    return names[op];
}

static void print_type(struct buffer *out, const struct ir_module *module, ir_type type)
{
    const struct ir_type_info *info = ir_type_info(module, type);
    switch (info->kind) {
    case IR_KIND_VOID:
        buffer_put_text(out, "void");
        break;
    case IR_KIND_INTEGER:
        buffer_printf(out, "i%u", info->bits);
        break;
    case IR_KIND_FLOAT:
        buffer_printf(out, type == IR_BF16 ? "bf%u" : "f%u", info->bits);
        break;
    case IR_KIND_POINTER:
        buffer_printf(out, "p%u", info->space);
        break;
    case IR_KIND_STRUCT:
        buffer_put_char(out, '{');
        for (uint64_t i = 0; i < info->count; i++) {
            buffer_put_text(out, i ? ", " : "");
            print_type(out, module, info->fields[i].type);
        }
        buffer_put_char(out, '}');
        break;
    default:
        buffer_printf(out, "%c%llu x ", info->kind == IR_KIND_VECTOR ? '<' : '[',
                      (unsigned long long)info->count);
        print_type(out, module, info->element);
        buffer_put_char(out, info->kind == IR_KIND_VECTOR ? '>' : ']');
    }
}

struct printer {
    struct buffer *out;
    const struct ir_func *func;
    const struct ir_module *module;
    uint32_t *numbers; /* high values are counted in order, so that equal functions print alike */
};

static void print_operation(const struct printer *printer, const struct ir_inst *inst,
                            unsigned depth);

static void print_value(const struct printer *printer, ir_value value, unsigned depth)
{
    const struct ir_inst *inst = ir_inst(printer->func, value);
    struct buffer *out = printer->out;
    if (inst->op == IR_CONSTANT) {
        buffer_printf(out, inst->bits < 1 << 16 ? "%llu" : "%#llx", (unsigned long long)inst->bits);
    } else if (inst->op == IR_UNDEF || value == 0) {
        buffer_put_text(out, value ? "undef" : "none");
    } else if (inst->op == IR_GLOBAL) {
        buffer_printf(out, "@%.*s", STR_ARG(printer->module->globals.data[inst->aux].name));
    } else if (inst->block != IR_NONE || inst->op == IR_ARGUMENT || depth == DEEPEST_CONSTANT) {
        buffer_printf(out, "%%%u", printer->func->low ? value : printer->numbers[value]);
    } else {
        buffer_put_char(out, '(');
        print_operation(printer, inst, depth + 1);
        buffer_put_char(out, ')');
    }
}

static void print_bits(struct buffer *out, unsigned bits, const char (*names)[16])
{
    for (; bits; bits &= bits - 1)
        buffer_printf(out, " %s", names[trailing_zeros(bits)]);
}

static void print_access(const struct printer *printer, const struct ir_inst *inst, uint32_t index)
{
    static const char flags[16][16] = {"volatile",        "nontemporal", "invariant",
                                       "noclobber",       "last-use",    "one-space",
                                       "no-fine-grained", "no-remote",   "any-denormals",
                                       "not-private",     "fence-lds",   "fence-global"};
    static const char orderings[][10] = {"",        "unordered", "monotonic", "acquire",
                                         "release", "acq_rel",   "seq_cst"};
    static const char scopes[][10] = {"thread", "wave", "workgroup", "agent", "system"};
    const struct ir_access *access = &printer->module->accesses.data[index];
    struct buffer *out = printer->out;
    buffer_printf(out, " [space %u size %u align %u", access->space, access->size,
                  1u << access->alignment_log2);
    if (inst->op == IR_ATOMIC)
        buffer_printf(out, " operation %u", access->atomic);
    if (access->ordering)
        buffer_printf(out, " %s %s", scopes[access->scope], orderings[access->ordering]);
    if (access->failure_ordering)
        buffer_printf(out, " %s", orderings[access->failure_ordering]);
    print_bits(out, access->flags, flags);
    buffer_put_text(out, access->scopes ? " scoped" : "");
    buffer_put_text(out, access->noalias_scopes ? " noalias]" : "]");
}

static void print_machine(const struct printer *printer, const struct ir_inst *inst)
{
    unsigned op = ir_machine_op(inst);
    if (op < ISA_FIRST_OP)
        buffer_printf(printer->out, " pseudo %u", op);
    else
        buffer_printf(printer->out, " %s", isa_op_name(op));
    if (ir_machine_encoding(inst))
        buffer_printf(printer->out, " encoding %u", ir_machine_encoding(inst));
    if (ir_machine_modifiers(inst)) {
        const uint32_t *words = printer->func->modifiers.data[ir_machine_modifiers(inst)].words;
        buffer_printf(printer->out, " [%#x %#x %#x]", words[0], words[1], words[2]);
    }
}

static void print_call(const struct printer *printer, const struct ir_inst *inst)
{
    const struct ir_call *call = &printer->module->calls.data[inst->aux];
    if (inst->op == IR_INTRINSIC) {
        const char *name = ir_intrinsic_name(call->intrinsic);
        buffer_printf(printer->out, " %s", name);
        if (name[strlen(name) - 1] == '.')
            buffer_put_str(printer->out, call->variant);
    }
    if (call->text.size)
        buffer_printf(printer->out, " \"%.*s\"", STR_ARG(call->text));
    if (call->constraints.size)
        buffer_printf(printer->out, " \"%.*s\"", STR_ARG(call->constraints));
    if (call->ulps != 0)
        buffer_printf(printer->out, " [ulps %g]", call->ulps);
    if (call->access)
        print_access(printer, inst, call->access);
}

static void print_mask(const struct printer *printer, const struct ir_inst *inst)
{
    const uint32_t *mask = &printer->module->words.data[inst->aux];
    for (uint64_t i = 0; i < ir_type_info(printer->module, inst->type)->count; i++)
        buffer_printf(printer->out, "%s%d", i ? " " : " [", (int)mask[i]);
    buffer_put_char(printer->out, ']');
}

static void print_aux(const struct printer *printer, const struct ir_inst *inst)
{
    if (ir_op_properties[inst->op] & IR_OP_ACCESSES || inst->op == IR_ALLOCA) {
        print_access(printer, inst, inst->aux);
    } else if (inst->op == IR_ICMP || inst->op == IR_FCMP) {
        buffer_printf(printer->out, " %s ", ir_predicate_name(ir_predicate_of(inst)));
        print_type(printer->out, printer->module, ir_compared_type(inst));
    } else if (inst->op >= IR_FPEXT && inst->op <= IR_ADDRSPACECAST) {
        buffer_put_text(printer->out, " from ");
        print_type(printer->out, printer->module, (ir_type)inst->aux);
    } else if (inst->op >= IR_INTRINSIC && inst->op <= IR_ASM) {
        print_call(printer, inst);
    } else if (inst->op == IR_MACHINE) {
        print_machine(printer, inst);
    } else if (inst->op == IR_SHUFFLE) {
        print_mask(printer, inst);
    } else if (inst->aux && inst->op != IR_PHI) {
        buffer_printf(printer->out, " [%u]", inst->aux);
    }
}

static void print_operation(const struct printer *printer, const struct ir_inst *inst,
                            unsigned depth)
{
    static const char flags[16][16] = {
        "nuw", "nsw",     "exact",  "nnan",  "ninf",       "nsz",       "arcp",    "contract",
        "afn", "reassoc", "effect", "reads", "convergent", "divergent", "uniform", "vector-unit"};
    struct buffer *out = printer->out;
    buffer_put_text(out, ir_op_name(inst->op));
    print_bits(out, inst->flags, flags);
    if (inst->type != IR_VOID) {
        buffer_put_char(out, ' ');
        print_type(out, printer->module, inst->type);
    }
    print_aux(printer, inst);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        buffer_put_text(out, i ? ", " : " ");
        print_value(printer, ir_operands(inst)[i], depth);
        if (inst->op == IR_PHI && inst->aux)
            buffer_printf(out, " from b%u", ir_phi_blocks(printer->func, inst)[i]);
    }
}

static void print_block(const struct printer *printer, uint32_t index)
{
    const struct ir_block *block = ir_block(printer->func, index);
    struct buffer *out = printer->out;
    buffer_printf(out, "b%u:", index);
    for (uint32_t i = 0; i < block->insts.count; i++) {
        const struct ir_inst *inst = ir_inst(printer->func, block->insts.data[i]);
        buffer_put_text(out, "\n  ");
        if (inst->type != IR_VOID) {
            print_value(printer, block->insts.data[i], DEEPEST_CONSTANT);
            buffer_put_text(out, " = ");
        }
        print_operation(printer, inst, 0);
    }
    for (uint32_t i = 0; i < block->successors.count; i++)
        buffer_printf(out, "%sb%u", i ? ", " : " -> ", block->successors.data[i]);
    buffer_put_char(out, '\n');
}

void ir_print(struct buffer *out, const struct ir_func *func)
{
    struct printer printer = {out, func, func->module,
                              arena_new(out->arena, uint32_t, func->insts.count)};
    uint32_t count = 0;
    buffer_printf(out, "function @%.*s(", STR_ARG(func->module->globals.data[func->global].name));
    for (; !func->low && count < func->signature.count; count++) {
        buffer_put_text(out, count ? ", " : "");
        print_type(out, func->module, func->signature.parameters[count].type);
        buffer_printf(out, " %%%u", count + 1);
        printer.numbers[count + 1] = count + 1;
    }
    buffer_put_text(out, ")\n");
    for (uint32_t block = 0; block < func->blocks.count; block++)
        for (uint32_t i = 0; i < ir_block(func, block)->insts.count; i++)
            printer.numbers[ir_block(func, block)->insts.data[i]] = ++count;
    for (uint32_t block = 0; block < func->blocks.count; block++)
        print_block(&printer, block);
}
