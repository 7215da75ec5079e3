/* Many threads that compile at once give the same bytes as one thread, and the simulator's
 * threads the same results. tools/test-determinism runs this under ThreadSanitizer. */
#include "wavec.h"

#include <glob.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { THREADS = 8, MAX_KERNELS = 32, MAX_SOURCE_SIZE = 1 << 20 };

struct kernel {
    char gpu[16];
    struct wavec_input source;
    struct wavec_result expected;
};

struct worker {
    const struct kernel *kernels;
    size_t kernel_count, first;
    struct wavec_result results[MAX_KERNELS];
    pthread_t thread;
};

static enum wavec_status compile(const struct kernel *kernel, struct wavec_result *result)
{
    struct wavec_compile_options options = {.gpu = kernel->gpu};
    return wavec_compile(&kernel->source, 1, &options, result);
}

/* The file is named NAME.GPU.ll. */
static void read_kernel(struct kernel *kernel, const char *path)
{
    assert_int_equal(sscanf(path, "%*[^.].%15[^.]", kernel->gpu), 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    char *text = malloc(MAX_SOURCE_SIZE);
    kernel->source = (struct wavec_input){path, text, fread(text, 1, MAX_SOURCE_SIZE, file)};
    fclose(file);
    assert_true(kernel->source.size < MAX_SOURCE_SIZE);
}

static void *compile_all(void *untyped)
{
    struct worker *worker = untyped;
    for (size_t step = 0; step < worker->kernel_count; step++) {
        size_t index = (worker->first + step) % worker->kernel_count;
        compile(&worker->kernels[index], &worker->results[index]);
    }
    return NULL;
}

static void threads_compile_to_the_same_bytes(void **unused)
{
    (void)unused;
    glob_t paths;
    assert_int_equal(glob("bench/kernels/*.ll", 0, NULL, &paths), 0);
    size_t count = paths.gl_pathc;
    assert_in_range(count, 1, MAX_KERNELS);
    struct kernel kernels[MAX_KERNELS] = {0};
    for (size_t i = 0; i < count; i++) {
        read_kernel(&kernels[i], paths.gl_pathv[i]);
        assert_int_equal(compile(&kernels[i], &kernels[i].expected), WAVEC_OK);
    }

    /* Pairs of threads start at one kernel, so both like and unlike compiles overlap. */
    struct worker workers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.kernels = kernels, .kernel_count = count, .first = i / 2};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, compile_all, &workers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);

    for (size_t i = 0; i < count; i++) {
        struct wavec_result *expected = &kernels[i].expected;
        for (size_t thread = 0; thread < THREADS; thread++) {
            struct wavec_result *result = &workers[thread].results[i];
            assert_int_equal(result->output_size, expected->output_size);
            assert_memory_equal(result->output, expected->output, expected->output_size);
            wavec_result_release(result);
        }
        wavec_result_release(expected);
        free((void *)kernels[i].source.data);
    }
    globfree(&paths);
}

static void simulated_workgroups_share_threads(void **unused)
{
    (void)unused;
    enum { GROUPS = 400, BLOCK = 96 };
    static const char text[] = "define amdgpu_kernel void @k(ptr addrspace(1) %sum, ptr %own) {\n"
                               "  %group = call i32 @llvm.amdgcn.workgroup.id.x()\n"
                               "  %item = call i32 @llvm.amdgcn.workitem.id.x()\n"
                               "  atomicrmw add ptr addrspace(1) %sum, i32 %item monotonic\n"
                               "  %place = getelementptr i32, ptr %own, i32 %group\n"
                               "  store i32 %group, ptr %place\n"
                               "  ret void\n"
                               "}\n";
    struct wavec_result code, result;
    assert_int_equal(
        compile(&(struct kernel){.gpu = "gfx1100", .source = {"k.ll", text, strlen(text)}}, &code),
        WAVEC_OK);
    uint32_t sum = 0, own[GROUPS] = {0};
    struct wavec_argument arguments[] = {{WAVEC_ARGUMENT_BUFFER, &sum, sizeof sum, 0},
                                         {WAVEC_ARGUMENT_BUFFER, own, sizeof own, 0}};
    struct wavec_simulate_options options = {.groups = {GROUPS},
                                             .block = {BLOCK},
                                             .arguments = arguments,
                                             .argument_count = 2,
                                             .threads = THREADS};
    struct wavec_input input = {"k.hsaco", code.output, code.output_size};
    assert_int_equal(wavec_simulate(&input, &options, &result), WAVEC_OK);
    assert_int_equal(sum, GROUPS * (BLOCK * (BLOCK - 1) / 2));
    for (uint32_t i = 0; i < GROUPS; i++)
        assert_int_equal(own[i], i);
    wavec_result_release(&result);

    arguments[1].size /= 2; /* now many threads fault at once */
    assert_int_equal(wavec_simulate(&input, &options, &result), WAVEC_FINDINGS);
    assert_int_equal(result.diagnostic_count, 1);
    wavec_result_release(&result);
    wavec_result_release(&code);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_compile_to_the_same_bytes),
                                       cmocka_unit_test(simulated_workgroups_share_threads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
