#include "target.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static jmp_buf *refusal;

bool attempt(void (*parse)(const void *input), const void *input) {
    jmp_buf here;
    refusal = &here;
    bool is_refused = false;
    setjmp(here) ? (void)(is_refused = true) : parse(input);
    refusal = NULL;
    return !is_refused;
}

// The linker sends `fatal` and `fail` here. A message may have faults too, so it is made.
_Noreturn void refuse_input(const char *format, ...) {
    char message[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    REQUIRE(refusal && *message);
    longjmp(*refusal, 1);
}

const char *file_with(const char *bytes, size_t size) {
    static char path[32];
    static int file;
    if (!*path) snprintf(path, sizeof path, "/proc/self/fd/%d", file = memfd_create("input", 0));
    REQUIRE(ftruncate(file, 0) == 0 && pwrite(file, bytes, size, 0) == (ssize_t)size);
    return path;
}

int test_one_input(const char *bytes, size_t size) __asm__("LLVMFuzzerTestOneInput");
int test_one_input(const char *bytes, size_t size) {
    char *input = memcpy(calloc(size + 1, 1), bytes, size);
    fuzz(input, size);
    free(input);
    return 0;
}
