#include "os/report.h"

#include <autumn/debug.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
