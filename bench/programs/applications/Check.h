#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((noreturn)) static inline void fail(const char *problem) {
    fprintf(stderr, "failed: %s\n", problem);
    exit(1);
}

static inline void check(bool holds, const char *problem) {
    if (!holds) fail(problem);
}
