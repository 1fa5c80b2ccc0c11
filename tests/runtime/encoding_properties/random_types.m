// Runs the checks that generate.c prints.
#include "check.h"
#include "runtime/encoding.h"
#include <objc/encoding.h>

static struct objc_struct_layout layout;
static int kinds_seen[RETURNS_COMPLEX_LONG_DOUBLE + 1];

#ifdef __x86_64__
// The address of a result in memory displaces the first argument, so the caller's convention shows
// in where the mark arrives.
enum { MARK = 12345 };
static long first_argument;
static void *record_first_argument(void *first) {
    first_argument = (long)first;
    return first;
}
static void *(*volatile recorder)(void *) = record_first_argument;
#define RECORD_CALL(Type) ((Type(*)(long))recorder)(MARK)
#else
// The address of a result in memory, which is on the stack, comes in x8.
static char *result_address;
__attribute__((naked)) static void record_x8(char **place) { __asm__("str x8, [x0]; ret"); }
#define RECORD_CALL(Type)                                                                          \
    __asm__ volatile("mov x8, 0" ::: "x8");                                                        \
    ((Type(*)(char **))(void *)record_x8)(&result_address)
#endif

static void check_type(const char *type, size_t size, size_t align) {
    CHECK(objc_sizeof_type(type) == size && objc_alignof_type(type) == align);
    ReturnKind kind = encoding_return_kind(type);
    kinds_seen[kind]++;
#ifdef __x86_64__
    // A caller that takes a result from the x87 stack, which is empty here, raises its fault flag.
    enum { STACK_FAULT = 0x40 };
    unsigned short status;
    __asm__ volatile("fnstsw %0; fninit" : "=m"(status));
    ReturnKind actual = first_argument != MARK ? RETURNS_IN_MEMORY
                        : status & STACK_FAULT ? RETURNS_LONG_DOUBLE
                                               : RETURNS_IN_REGISTERS;
#else
    bool is_on_stack = (uintptr_t)(result_address - (char *)__builtin_frame_address(0)) < 1 << 26;
    ReturnKind actual = is_on_stack ? RETURNS_IN_MEMORY : RETURNS_IN_REGISTERS;
#endif
    if (kind != actual) fprintf(stderr, "%s is of kind %d, not %d\n", type, actual, kind);
    CHECK(kind == actual);
    objc_layout_structure(type, &layout);
}

static unsigned next_offset(void) {
    unsigned offset;
    CHECK(objc_layout_structure_next_member(&layout));
    objc_layout_structure_get_info(&layout, &offset, NULL, NULL);
    return offset;
}

#define CHECK_TYPE(Type)                                                                           \
    RECORD_CALL(Type);                                                                             \
    check_type(@encode(Type), sizeof(Type), _Alignof(Type))
#define CHECK_MEMBER(Type, member) CHECK(next_offset() == offsetof(Type, member))
#define SKIP_MEMBER(Type, member) next_offset()

int main(void) {
#if __has_include("random_types.h")
#include "random_types.h"
#endif
    CHECK(kinds_seen[RETURNS_IN_REGISTERS] && kinds_seen[RETURNS_IN_MEMORY]);
#ifdef __x86_64__
    CHECK(kinds_seen[RETURNS_LONG_DOUBLE]);
#endif
}
