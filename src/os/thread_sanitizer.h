// ThreadSanitizer sees none of the runtime's atomic operations, but it does see its calls of the C
// library. So it is told of each order that a program may rely on, and of no other, which would
// hide races. It is told to pass over what the runtime does for itself.
#pragma once

#include "os/base.h"

// Each is NULL unless the program has the sanitizer.
#define IN_SANITIZER __attribute__((weak, visibility("default")))
IN_SANITIZER void __tsan_acquire(void *address);
IN_SANITIZER void __tsan_release(void *address);

// A runtime that is itself instrumented shows its real protocols, and needs no word in their place.
#if __has_feature(thread_sanitizer)
enum { RUNTIME_IS_INSTRUMENTED = true };
#define RACES_BY_DESIGN __attribute__((disable_sanitizer_instrumentation, noinline)) static inline
#else
enum { RUNTIME_IS_INSTRUMENTED = false };
// In place of FAST_PATH, on a function that only reads, and that says why any value will do.
#define RACES_BY_DESIGN FAST_PATH
#endif

FAST_PATH bool has_thread_sanitizer(void) { return UNLIKELY(__tsan_acquire); }

FAST_PATH bool races_need_telling(void) {
    return !RUNTIME_IS_INSTRUMENTED && has_thread_sanitizer();
}

// What a thread did before the first happens before what any does after the second, if both name
// the same address. Nothing is read there.
FAST_PATH void tell_release(const void *address) {
    if (races_need_telling()) __tsan_release((void *)address);
}

FAST_PATH void tell_acquire(const void *address) {
    if (races_need_telling()) __tsan_acquire((void *)address);
}

__attribute__((cold, preserve_most)) void races_stop_recording(void);
__attribute__((cold, preserve_most)) void races_resume_recording(void);

// Between these the thread runs no code of the program's. They nest.
FAST_PATH void own_work_begin(void) {
    if (races_need_telling()) races_stop_recording();
}

FAST_PATH void own_work_end(void) {
    if (races_need_telling()) races_resume_recording();
}

static inline void end_own_work(const int *scope) {
    (void)scope;
    own_work_end();
}

#define OWN_WORK_FOR_SCOPE AT_SCOPE_END(end_own_work) const int own_work = (own_work_begin(), 0)

// All that any thread has done so far happens before what this one does next.
void races_acquire_all(void);
// Once, for the memory that the next function is used on.
void races_describe_heap(const void *start, size_t size);
// Makes the range a new block, with no past accesses. It starts and ends at multiples of 8.
void races_forget(const void *start, size_t size);
