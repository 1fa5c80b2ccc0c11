// The remaining services of the kernel: address space, the process-wide fence, the clock, and the
// images that are loaded. None of them changes errno.
#pragma once

#include "os/base.h"

#include <errno.h>
#include <pthread.h>

static inline void restore_errno(const int *saved) { errno = *saved; }
#define KEEP_ERRNO AT_SCOPE_END(restore_errno) const int saved_errno = errno

// Zeroed memory, or NULL. Size and alignment are multiples of the page size.
void *system_map(size_t size, size_t alignment);
// Fails if anything is mapped there already.
bool system_map_at(void *start, size_t size);
// Whether the kernel has memory to give, but not at that address.
bool system_refuses_address(void *start);

void system_unmap(void *start, size_t size);
bool system_is_all_mapped(const void *start, const void *end);
// For an aligned word.
bool system_is_readable(const void *word);
// Gives the pages back, unless they are locked, and keeps the addresses, which then read as zero.
void system_zero(void *start, size_t size);

// Maps a copy of the library's own `code`, followed by as many zeroed, writable bytes. No page is
// ever both writable and executable. Returns NULL if the system allows no such mapping.
void *system_map_code_and_data(const void *code, size_t size);

// The fence acts as if every other thread ran a full fence where it now stands.
bool system_has_fence(void);
void system_fence_all_threads(void);

uint64_t system_milliseconds(void);
uint64_t system_nanoseconds(void);
// The processor time of the calling thread.
uint64_t system_thread_nanoseconds(void);

// A key whose destructor is `at_thread_exit`, or a stop with a message.
pthread_key_t system_thread_key(void (*at_thread_exit)(void *));

// The same value throughout a process.
uint64_t system_random(void);
unsigned system_core_count(void);

// The executable or library that holds an address. The executable's path is empty.
typedef struct {
    const char *path;
    size_t file_offset;
    uintptr_t bias;
    const void *segments; // Its program headers.
    size_t segment_count;
} ImagePlace;
bool system_find_image(const void *address, ImagePlace *place);
// NULL if no image holds the address.
const char *system_image_path(const void *address);
