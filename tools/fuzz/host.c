/* Runs generated kernels that were compiled for the host. Each work-item is a coroutine, which
 * yields at a barrier.
 *
 * usage: host LIBRARY [KERNEL GROUPS X Y Z A B INPUT_SIZE OUTPUT_SIZE]... <INPUTS >OUTPUTS */
#include <dlfcn.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <ucontext.h>

enum { MAX_ITEMS = 1024, STACK_SIZE = 1 << 20, BUFFER_SIZE = 1 << 26, MOST_SECONDS = 2 };
enum { KERNEL, GROUPS, BLOCK, SCALARS = BLOCK + 3, INPUT_SIZE = SCALARS + 2, OUTPUT_SIZE, WORDS };

typedef void kernel_function(const void *input, void *output, uint32_t a, uint64_t b);

static _Alignas(256) char input[BUFFER_SIZE], output[BUFFER_SIZE];
static char stacks[MAX_ITEMS][STACK_SIZE];
static ucontext_t scheduler, items[MAX_ITEMS];
static bool has_ended[MAX_ITEMS];
static kernel_function *kernel;
static uint64_t block[3], scalars[2], group, item;

#define INTRINSIC(name) __asm__("host." name)
uint32_t host_workitem_id_x(void) INTRINSIC("workitem.id.x");
uint32_t host_workitem_id_y(void) INTRINSIC("workitem.id.y");
uint32_t host_workitem_id_z(void) INTRINSIC("workitem.id.z");
uint32_t host_workgroup_id_x(void) INTRINSIC("workgroup.id.x");
void host_s_barrier(void) INTRINSIC("s.barrier");
void *host_make_buffer(void *base) INTRINSIC("make.buffer.rsrc.p7.p1");
float host_from_fp8(uint32_t code) INTRINSIC("cvt.f32.fp8");
float host_from_bf8(uint32_t code) INTRINSIC("cvt.f32.bf8");
uint32_t host_to_fp8(float number) INTRINSIC("cvt.pk.fp8.f32");
uint32_t host_to_bf8(float number) INTRINSIC("cvt.pk.bf8.f32");

uint32_t host_workitem_id_x(void)
{
    return (uint32_t)(item % block[0]);
}

uint32_t host_workitem_id_y(void)
{
    return (uint32_t)(item / block[0] % block[1]);
}

uint32_t host_workitem_id_z(void)
{
    return (uint32_t)(item / block[0] / block[1]);
}

uint32_t host_workgroup_id_x(void)
{
    return (uint32_t)group;
}

void host_s_barrier(void)
{
    swapcontext(&items[item], &scheduler);
}

void *host_make_buffer(void *base)
{
    return base;
}

/* The formats of the OCP, or AMD's FNUZ ones if the kernel's first scalar is set. */
static float decode(uint32_t code, int fraction_bits)
{
    bool is_fnuz = scalars[0];
    int magnitude = (int)(code & 127), bias = (64 >> fraction_bits) - 1 + is_fnuz;
    int exponent = magnitude >> fraction_bits, fraction = magnitude % (1 << fraction_bits);
    float sign = code & 128 ? -1 : 1;
    if (is_fnuz ? code == 128 : magnitude >= (fraction_bits == 3 ? 127 : 125))
        return NAN;
    if (!is_fnuz && fraction_bits == 2 && magnitude == 124)
        return sign * INFINITY;
    return sign * ldexpf((float)(fraction + ((exponent > 0) << fraction_bits)),
                         exponent + (exponent == 0) - bias - fraction_bits);
}

/* By search, so that it shares no method with the simulator. */
static uint32_t encode(float number, int fraction_bits)
{
    uint32_t code = 0;
    for (; code < 127; code++) {
        float middle = (decode(code, fraction_bits) + decode(code + 1, fraction_bits)) / 2;
        if (!(fabsf(number) > middle || (fabsf(number) == middle && code % 2)))
            break;
    }
    return signbit(number) && (code || !scalars[0]) ? code | 128 : code;
}

float host_from_fp8(uint32_t code)
{
    return decode(code, 3);
}

float host_from_bf8(uint32_t code)
{
    return decode(code, 2);
}

uint32_t host_to_fp8(float number)
{
    return encode(number, 3);
}

uint32_t host_to_bf8(float number)
{
    return encode(number, 2);
}

static void run_item(void)
{
    kernel(input, output, (uint32_t)scalars[0], scalars[1]);
    has_ended[item] = true;
}

static void run_group(void)
{
    uint64_t count = block[0] * block[1] * block[2];
    for (item = 0; item < count; item++) {
        getcontext(&items[item]);
        items[item].uc_stack = (stack_t){.ss_sp = stacks[item], .ss_size = STACK_SIZE};
        items[item].uc_link = &scheduler;
        makecontext(&items[item], run_item, 0);
        has_ended[item] = false;
    }
    while (!has_ended[0]) {
        for (item = 0; item < count; item++)
            swapcontext(&scheduler, &items[item]);
    }
}

static bool launch(void *library, char **words)
{
    uint64_t numbers[WORDS];
    for (int i = GROUPS; i < WORDS; i++)
        numbers[i] = strtoull(words[i], NULL, 10);
    memcpy(block, &numbers[BLOCK], sizeof block);
    memcpy(scalars, &numbers[SCALARS], sizeof scalars);
    memset(output, 0, numbers[OUTPUT_SIZE]);
    kernel = (kernel_function *)dlsym(library, words[KERNEL]);
    if (!kernel || !fread(input, numbers[INPUT_SIZE], 1, stdin))
        return false;
    /* Some of Csmith's programs never end, nor may one that clang got wrong. */
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = MOST_SECONDS}, NULL);
    for (group = 0; group < numbers[GROUPS]; group++)
        run_group();
    return fwrite(output, numbers[OUTPUT_SIZE], 1, stdout);
}

int main(int argc, char **argv)
{
    void *library = argc % WORDS == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    bool has_run = library;
    for (int i = 2; has_run && i < argc; i += WORDS)
        has_run = launch(library, &argv[i]);
    if (!has_run) {
        const char *reason = dlerror();
        fprintf(stderr, "host: %s\n", reason ? reason : "bad usage");
    }
    return !has_run;
}
