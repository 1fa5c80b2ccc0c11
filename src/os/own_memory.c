#include "os/own_memory.h"

#include "os/report.h"
#include "os/thread_sanitizer.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_CACHED_BLOCK = 1024 };

// NOLINTNEXTLINE(bugprone-reserved-identifier): glibc's own name for its malloc.
extern void *__libc_malloc(size_t) __attribute__((weak));

bool malloc_is_known(void) { return malloc == __libc_malloc; }

// A program that replaces malloc need not replace malloc_usable_size.
static size_t size_with_slack(void *memory, size_t size) {
    return malloc_is_known() ? malloc_usable_size(memory) : size;
}

static void *must_have(void *memory, size_t size) {
    if (!memory) fatal("out of memory: the runtime needs %zu bytes for its own records", size);
    return memory;
}

void *must_resize(void *memory, size_t size) {
    OWN_WORK_FOR_SCOPE;
    return must_have(memory ? realloc(memory, size) : malloc(size), size);
}

// glibc's calloc passes over the thread's cache of small blocks, and takes a lock. A stale word in
// the slack would hide a leak from the inspection tools.
void *must_allocate(size_t size) {
    OWN_WORK_FOR_SCOPE;
    if (size > LARGEST_CACHED_BLOCK) return must_have(calloc(1, size), size);
    void *memory = must_resize(NULL, size);
    __asm__("" : : "r"(memory) : "memory"); // Or the compiler turns the two calls into calloc.
    return memset(memory, 0, size_with_slack(memory, size));
}

void *must_grow(void *memory, size_t kept, size_t size) {
    enum { LARGEST_CLEARED = 16 << 10 };
    char *grown = must_resize(memory, size);
    if (size <= LARGEST_CLEARED) memset(grown + kept, 0, size_with_slack(grown, size) - kept);
    return grown;
}

char *must_copy_text(const char *text, size_t length) {
    OWN_WORK_FOR_SCOPE;
    char *copy = must_resize(NULL, length + 1);
    copy[length] = '\0';
    return memcpy(copy, text, length);
}
