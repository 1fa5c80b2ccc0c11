// Functions that the stage must leave as they are, in whole or in part.
#include "collect.h"

#include <sys/auxv.h>

static int answer(void) { return 42; }

NOINLINE static bool has_pages(int depth) {
    return depth ? has_pages(depth - 1) : getauxval(AT_PAGESZ) > 0;
}

// This runs before the runtime's constructors.
static void *resolve(void) { return has_pages(2) ? answer : NULL; }
int resolved(void) __attribute__((ifunc("resolve")));

__attribute__((aligned(16))) int aligned(void) { return 1; }

int main(void) {
    CHECK(resolved() == 42);
    int (*volatile address)(void) = aligned;
    CHECK((uintptr_t)address % 16 == 0 && address() == 1);
    return 0;
}
