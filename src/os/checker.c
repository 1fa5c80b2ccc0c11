#include "os/checker.h"

#include "os/report.h"
#include "os/system.h"
#include "os/valgrind.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

IN_SANITIZER void __asan_poison_memory_region(const volatile void *start, size_t size);
IN_SANITIZER void __asan_unpoison_memory_region(const volatile void *start, size_t size);
IN_SANITIZER void __asan_load8(const void *word);
IN_SANITIZER void __lsan_register_root_region(const void *start, size_t size);
IN_SANITIZER void __tsan_read8(const void *word);
IN_SANITIZER void AnnotateIgnoreWritesBegin(const char *file, int line);
IN_SANITIZER void AnnotateIgnoreWritesEnd(const char *file, int line);
// ThreadSanitizer's interface for collected heaps has the name of its first user.
IN_SANITIZER void __tsan_java_init(uintptr_t start, size_t size);
IN_SANITIZER void __tsan_java_alloc(uintptr_t start, size_t size);
IN_SANITIZER void __tsan_java_free(uintptr_t start, size_t size);
IN_SANITIZER void __tsan_java_finalize(void);

Checker checker;
// Inner blocks are a pool's. As plain blocks they would make valgrind's leak check quadratic.
#define INNER_POOL ((uintptr_t)&checker)

static bool memcheck_allows(const void *byte) {
    enum { SUCCESS = 1 };
    uint8_t bits;
    return VALGRIND(MEMCHECK_GET_VALIDITY, (uintptr_t)byte, (uintptr_t)&bits, 1) == SUCCESS;
}

AT_START(LAYER_OS) void find_checker(void) {
    if (RUNTIME_IS_INSTRUMENTED) return; // It is the runtime's real heap that is to be checked.
    checker = __asan_poison_memory_region   ? ADDRESS_SANITIZER
              : __lsan_register_root_region ? LEAK_SANITIZER
              : has_thread_sanitizer()      ? THREAD_SANITIZER
              : memcheck_allows(&checker)   ? MEMCHECK
                                            : NO_CHECKER;
    enum { NO_RED_ZONE = 0, IS_ZEROED = 1 };
    VALGRIND(VALGRIND_CREATE_POOL, INNER_POOL, NO_RED_ZONE, IS_ZEROED);
}

#define REFUSAL(name) name " has replaced the heap; run the program without it"

const char *checker_refusal(void) {
    static const char *const refusals[] = {[ADDRESS_SANITIZER] = REFUSAL("AddressSanitizer"),
                                           [LEAK_SANITIZER] = REFUSAL("LeakSanitizer"),
                                           [THREAD_SANITIZER] = REFUSAL("ThreadSanitizer"),
                                           [MEMCHECK] = REFUSAL("valgrind")};
    return refusals[checker];
}

void checker_forbid(const void *start, size_t size) {
    if (checker == ADDRESS_SANITIZER) __asan_poison_memory_region(start, size);
    VALGRIND(MEMCHECK_FORBID, (uintptr_t)start, size);
}

void checker_allow(const void *start, size_t size) {
    if (checker == ADDRESS_SANITIZER) __asan_unpoison_memory_region(start, size);
    VALGRIND(MEMCHECK_ALLOW, (uintptr_t)start, size);
}

// Valgrind has seen the runtime's own read.
void checker_see_read(const void *word) {
    if (checker == ADDRESS_SANITIZER) __asan_load8(word);
    if (checker == THREAD_SANITIZER) __tsan_read8(word);
}

void checker_begin_inner_block(const void *start, size_t size) {
    VALGRIND(VALGRIND_ADD_TO_POOL, INNER_POOL, (uintptr_t)start, size);
}

void checker_end_inner_block(const void *start) {
    VALGRIND(VALGRIND_REMOVE_FROM_POOL, INNER_POOL, (uintptr_t)start);
}

// Valgrind looks at every mapping in any case.
void checker_add_roots(const void *start, size_t size) {
    if (__lsan_register_root_region) __lsan_register_root_region(start, size);
}

void checker_look_away(void) { VALGRIND(VALGRIND_CHANGE_SILENCE, 1); }

void checker_look_back(void) { VALGRIND(VALGRIND_CHANGE_SILENCE, (uintptr_t)-1); }

// Valgrind takes rules only from a file, and cannot itself run without /proc.
void checker_suppress(const char *rules) {
    if (checker != MEMCHECK) return;
    KEEP_ERRNO;
    int file = memfd_create("autumn-suppressions", MFD_CLOEXEC);
    if (file < 0 || write(file, rules, strlen(rules)) < 0)
        fatal("cannot give valgrind its suppressions: %m");
    static char option[64]; // It keeps the pointer.
    snprintf(option, sizeof option, "--suppressions=/proc/self/fd/%d", file);
    VALGRIND(VALGRIND_SET_OPTION, (uintptr_t)option);
    close(file);
}

// These two cover reads as well.
void races_stop_recording(void) { AnnotateIgnoreWritesBegin(__FILE__, __LINE__); }

void races_resume_recording(void) { AnnotateIgnoreWritesEnd(__FILE__, __LINE__); }

void races_acquire_all(void) {
    if (has_thread_sanitizer()) __tsan_java_finalize();
}

void races_describe_heap(const void *start, size_t size) {
    if (has_thread_sanitizer()) __tsan_java_init((uintptr_t)start, size);
}

void races_forget(const void *start, size_t size) {
    if (!has_thread_sanitizer()) return;
    __tsan_java_free((uintptr_t)start, size);
    __tsan_java_alloc((uintptr_t)start, size);
}
