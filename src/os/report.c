#include "os/report.h"

#include "os/thread_sanitizer.h"

#include <autumn/debug.h>
#include <errno.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_CACHED_BLOCK = 1024 };

__attribute__((noinline)) void autumn_misuse(void) { __asm__ volatile(""); }

// One write, so that lines from several threads stay whole.
__attribute__((format(printf, 1, 0))) static void print_line(const char *format, va_list values) {
    int saved_errno = errno;
    char line[1024] = "autumn: ";
    size_t length = strlen(line);
    vsnprintf(line + length, sizeof line - length, format, values);
    length = strlen(line);
    line[length++] = '\n';
    while (write(STDERR_FILENO, line, length) < 0 && errno == EINTR) continue;
    errno = saved_errno;
}

void inform(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(format, values);
    va_end(values);
}

void report(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(format, values);
    va_end(values);
    autumn_misuse();
}

void fatal(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(format, values);
    va_end(values);
    autumn_misuse();
    abort();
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
    return memset(memory, 0, malloc_usable_size(memory));
}

void *must_grow(void *memory, size_t kept, size_t size) {
    enum { LARGEST_CLEARED = 16 << 10 };
    char *grown = must_resize(memory, size);
    if (size <= LARGEST_CLEARED) memset(grown + kept, 0, malloc_usable_size(grown) - kept);
    return grown;
}

char *must_copy_text(const char *text, size_t length) {
    OWN_WORK_FOR_SCOPE;
    char *copy = must_resize(NULL, length + 1);
    copy[length] = '\0';
    return memcpy(copy, text, length);
}
