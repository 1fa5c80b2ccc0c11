// The C allocator, for the runtime's own records. Each function stops with a message if there is no
// memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether it is glibc's.
bool malloc_is_known(void);

// Zeroed.
__attribute__((returns_nonnull)) void *must_allocate(size_t size);
__attribute__((returns_nonnull)) char *must_copy_text(const char *text, size_t length);
// Does not zero what it adds.
__attribute__((returns_nonnull)) void *must_resize(void *memory, size_t size);
// The same for a record that lasts. A small one has no stale words after the bytes that are kept.
__attribute__((returns_nonnull)) void *must_grow(void *memory, size_t kept, size_t size);
