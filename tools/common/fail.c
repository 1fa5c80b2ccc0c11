#include "common/fail.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((format(printf, 1, 0))) static void print_error(const char *format, va_list values) {
    fprintf(stderr, "%s: error: ", program_invocation_short_name);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

void complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_error(format, values);
    va_end(values);
}

void fail(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_error(format, values);
    va_end(values);
    exit(EXIT_FAILURE);
}

void *allocated(void *memory) {
    if (!memory) fail("out of memory");
    return memory;
}
