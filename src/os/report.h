// Messages about misuse and failure: one line on standard error, then a call to autumn_misuse.
#pragma once

#include <stddef.h>

__attribute__((cold, format(printf, 1, 2))) void report(const char *format, ...);
__attribute__((cold, format(printf, 1, 2))) _Noreturn void fatal(const char *format, ...);

// A line that the user asked for, and that is no sign of misuse.
__attribute__((format(printf, 1, 2))) void inform(const char *format, ...);

// The C allocator for the runtime's own records. These zero new memory, or stop with a message.
__attribute__((returns_nonnull)) void *must_allocate(size_t size);
__attribute__((returns_nonnull)) char *must_copy_text(const char *text, size_t length);
// Does not zero what it adds.
__attribute__((returns_nonnull)) void *must_resize(void *memory, size_t size);
// The same for a record that lasts. A small one has no stale words after the bytes that are kept.
__attribute__((returns_nonnull)) void *must_grow(void *memory, size_t kept, size_t size);
