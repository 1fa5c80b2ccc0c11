// A first send delivers every integer, vector and stack argument intact, although +initialize
// overwrites the registers.
#include "check.h"
#include "support/send.h"
#import <Foundation/Foundation.h>
#include <stdarg.h>

typedef struct {
    long values[4];
} Large;

static int initializations;

static void overwrite_registers(Class self, SEL selector) {
    initializations++;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx")) __asm__ volatile("vzeroall");
    __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7; pcmpeqd %%xmm\\n, %%xmm\\n; .endr;"
                     ".irp r, rax, rdi, rsi, rdx, rcx, r8, r9, r10, r11; xor %%\\r, %%\\r; .endr" ::
                         : "rax", "rdi", "rsi", "rdx", "rcx", "r8", "r9", "r10", "r11", "xmm0",
                           "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
#else
    __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8; mov x\\n, 0; .endr;"
                     ".irp n, 0, 1, 2, 3, 4, 5, 6, 7; movi v\\n\\().16b, 255; .endr" ::
                         : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "v0", "v1", "v2",
                           "v3", "v4", "v5", "v6", "v7");
#endif
}

static id fresh_class_with(IMP method) {
    char name[32];
    snprintf(name, sizeof name, "Fresh%d", initializations);
    Class cls = objc_allocateClassPair([NSObject class], name, 0), meta = object_getClass(cls);
    class_addMethod(meta, @selector(initialize), (IMP)overwrite_registers, "v16@0:8");
    class_addMethod(meta, @selector(take), method, NULL);
    objc_registerClassPair(cls);
    return cls;
}

// Nine of each kind is one more than any convention has registers for.
#define NINE(each) each(1), each(2), each(3), each(4), each(5), each(6), each(7), each(8), each(9)
#define PARAMETER(n) long integer##n, Vector vector##n
#define ARGUMENT(n) (long)(n), (lanes + (n))
#define FORWARDED(n) integer##n, vector##n
#define CHECK_ARGUMENT(n) CHECK(integer##n == (n) && __builtin_reduce_and(vector##n == lanes + (n)))

#define WIDTH 16
#define TARGET
#include "support/argument_check.h"
#ifdef __x86_64__
#define WIDTH 32
#define TARGET __attribute__((target("avx")))
#include "support/argument_check.h"
#define WIDTH 64
#define TARGET __attribute__((target("avx512f")))
#include "support/argument_check.h"
#endif

// A variadic callee on x86-64 is also told, in a register, how many vector registers to save.
static double sum(id self, SEL selector, int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    double total = 0;
    while (count-- > 0) total += va_arg(arguments, double);
    va_end(arguments);
    return total;
}

int main(void) {
    double total = AS(double, objc_msgSend, int, ...)(fresh_class_with((IMP)sum), @selector(take),
                                                      3, 1.0, 2.0, 4.0);
    CHECK(total == 7 && initializations == 1);
    check_width_16();
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx")) check_width_32();
    if (__builtin_cpu_supports("avx512f")) check_width_64();
#endif
}
