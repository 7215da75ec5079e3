/* The library is a guest in its host's process. It needs a small stack, does not depend on the
 * host's floating-point mode, and gives everything back when memory runs out. */
#include "wavec.h"

#include <fenv.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include <cmocka.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

/* The linker sends the library's allocations here. */

static _Atomic long allocations_left = -1; /* all fail once this is 0 */
static _Atomic size_t mapped_bytes;

static bool may_allocate(void)
{
    return allocations_left < 0 || (allocations_left && allocations_left--);
}

void *__real_malloc(size_t size);
void *__real_realloc(void *block, size_t size);
char *__real_strdup(const char *text);
void *__real_mmap(void *place, size_t size, int access, int flags, int file, off_t offset);
int __real_munmap(void *place, size_t size);

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_realloc(void *block, size_t size)
{
    return may_allocate() ? __real_realloc(block, size) : NULL;
}

char *__wrap_strdup(const char *text)
{
    return may_allocate() ? __real_strdup(text) : NULL;
}

void *__wrap_mmap(void *place, size_t size, int access, int flags, int file, off_t offset)
{
    if (!may_allocate())
        return MAP_FAILED;
    mapped_bytes += size;
    return __real_mmap(place, size, access, flags, file, offset);
}

int __wrap_munmap(void *place, size_t size)
{
    mapped_bytes -= size;
    return __real_munmap(place, size);
}

/* Each call of the API, on a matrix kernel, which needs the most stack. */

enum call { COMPILE, REFUSE, ASSEMBLE, DISASSEMBLE, METADATA, CHECK, REPORT, SIMULATE, CALL_COUNT };

static const char kernel[] =
    "define amdgpu_kernel void @k(ptr addrspace(1) %out) {\n"
    "  %a = load <16 x float>, ptr addrspace(1) %out\n"
    "  %tiny = fmul float 0x3810000000000000, 0.5\n" /* a denormal */
    "  %inexact = fadd float 1.0, 0x3E78000000000000\n"
    "  %b = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %tiny, float %inexact,\n"
    "      <16 x float> %a, i32 0, i32 0, i32 0)\n"
    "  store <16 x float> %b, ptr addrspace(1) %out\n"
    "  ret void\n"
    "}\n";

static struct wavec_result code, text;

static enum wavec_status compile(size_t size, enum wavec_format format, struct wavec_result *result)
{
    return wavec_compile(&(struct wavec_input){"k.ll", kernel, size}, 1,
                         &(struct wavec_compile_options){"gfx942", .format = format}, result);
}

static enum wavec_status make_call(enum call call, struct wavec_result *result)
{
    struct wavec_input object = {"k.hsaco", code.output, code.output_size};
    float values[16] = {0};
    struct wavec_argument out = {WAVEC_ARGUMENT_BUFFER, values, sizeof values, 0};
    switch (call) {
    case COMPILE:
        return compile(strlen(kernel), WAVEC_FORMAT_HSACO, result);
    case REFUSE:
        return compile(strlen(kernel) / 2, WAVEC_FORMAT_HSACO, result);
    case ASSEMBLE:
        return wavec_assemble(&(struct wavec_input){"k.s", text.output, text.output_size},
                              &(struct wavec_assemble_options){0}, result);
    case DISASSEMBLE:
        return wavec_disassemble(&object, &(struct wavec_disassemble_options){0}, result);
    case METADATA:
        return wavec_metadata(&object, NULL, result);
    case CHECK:
        return wavec_check(&object, &(struct wavec_check_options){.json = true}, result);
    case REPORT:
        return wavec_report(&(struct wavec_input){"k.ll", kernel, strlen(kernel)},
                            &(struct wavec_report_options){.compile.gpu = "gfx942"}, result);
    default:
        return wavec_simulate(
            &object,
            &(struct wavec_simulate_options){.block = {64}, .arguments = &out, .argument_count = 1},
            result);
    }
}

static enum wavec_status usual_status(enum call call)
{
    return call == REFUSE ? WAVEC_ERROR : WAVEC_OK;
}

static void *make_each_call(void *untyped)
{
    enum wavec_status *statuses = untyped;
    for (enum call call = 0; call < CALL_COUNT; call++) {
        struct wavec_result result;
        statuses[call] = make_call(call, &result);
        wavec_result_release(&result);
    }
    return NULL;
}

static void a_small_stack_is_enough(void **unused)
{
    (void)unused;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, 256 << 10), 0);
    pthread_t thread;
    enum wavec_status statuses[CALL_COUNT];
    assert_int_equal(pthread_create(&thread, &attributes, make_each_call, statuses), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    for (enum call call = 0; call < CALL_COUNT; call++)
        assert_int_equal(statuses[call], usual_status(call));
}

static void any_allocation_may_fail(void **unused)
{
    (void)unused;
    for (enum call call = 0; call < CALL_COUNT; call++) {
        enum wavec_status status = WAVEC_OUT_OF_MEMORY;
        long allowed = 0;
        for (; status == WAVEC_OUT_OF_MEMORY; allowed++) {
            struct wavec_result result;
            allocations_left = allowed;
            status = make_call(call, &result);
            allocations_left = -1;
            assert_true(status == WAVEC_OK || !result.output);
            wavec_result_release(&result);
            assert_int_equal(mapped_bytes, 0);
        }
        assert_true(allowed > 1);
        assert_int_equal(status, usual_status(call));
    }
}

static void the_hosts_float_mode_changes_nothing(void **unused)
{
    (void)unused;
    fesetround(FE_TOWARDZERO);
#ifdef __x86_64__
    enum { FLUSH_INPUTS_AND_RESULTS = 0x8040 };
    _mm_setcsr(_mm_getcsr() | FLUSH_INPUTS_AND_RESULTS);
#endif
    struct wavec_result result;
    enum wavec_status status = compile(strlen(kernel), WAVEC_FORMAT_ASSEMBLY, &result);
    int rounding = fegetround();
    fesetenv(FE_DFL_ENV);
    assert_int_equal(status, WAVEC_OK);
    assert_int_equal(rounding, FE_TOWARDZERO);
    assert_string_equal(result.output, text.output);
    wavec_result_release(&result);
}

static int set_up(void **unused)
{
    (void)unused;
    return compile(strlen(kernel), WAVEC_FORMAT_HSACO, &code) ||
           compile(strlen(kernel), WAVEC_FORMAT_ASSEMBLY, &text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_stack_is_enough),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(the_hosts_float_mode_changes_nothing),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
