// The vocabulary of every layer: branch hints, atomic access and start-up order.
#pragma once

#include "os/processor.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define FAST_PATH static inline __attribute__((always_inline))
#define SLOW_PATH __attribute__((noinline))
// On a declaration, this lets other files reach the variable without going through the GOT.
#define INTERNAL extern __attribute__((visibility("hidden")))
// A variable that code from autumn-cc uses in line. Its name is exported with a prefix.
#define INLINED(type, name)                                                                        \
    extern __attribute__((visibility("default"))) type name __asm__("autumn_" #name)
// Calls `function(&variable)` at the end of the scope, also when an exception passes.
#define AT_SCOPE_END(function) __attribute__((cleanup(function)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { CACHE_LINE = 64 };

// Shared fields have plain types, because many belong to the compiler's ABI.
#define load_relaxed(place) __atomic_load_n(place, __ATOMIC_RELAXED)
#define load_acquire(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
#define store_relaxed(place, value) __atomic_store_n(place, value, __ATOMIC_RELAXED)
#define store_release(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
// Each of these both acquires and releases, and the arithmetic ones give the former value.
#define exchange(place, value) __atomic_exchange_n(place, value, __ATOMIC_ACQ_REL)
#define fetch_add(place, value) __atomic_fetch_add(place, value, __ATOMIC_ACQ_REL)
#define fetch_sub(place, value) __atomic_fetch_sub(place, value, __ATOMIC_ACQ_REL)
#define fetch_or(place, value) __atomic_fetch_or(place, value, __ATOMIC_ACQ_REL)
#define fetch_and(place, value) __atomic_fetch_and(place, value, __ATOMIC_ACQ_REL)
#define compare_and_swap(place, expected, value)                                                   \
    __atomic_compare_exchange_n(place, expected, value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)

// Earlier loads and stores come before later stores. On x86-64 it binds only the compiler.
#define fence_release() __atomic_thread_fence(__ATOMIC_RELEASE)
// Earlier loads come before later loads and stores. Likewise.
#define fence_acquire() __atomic_thread_fence(__ATOMIC_ACQUIRE)
// Makes the atomic operation before it a full fence, which on x86-64 each of them is already.
#define fence_after_swap()                                                                         \
    (CPU_IS_AARCH64 ? __atomic_thread_fence(__ATOMIC_SEQ_CST)                                      \
                    : __atomic_signal_fence(__ATOMIC_SEQ_CST))

// Lower layers start first. Fork handlers run in the reverse order of their registration, so the
// locks of higher layers are taken first, which is also the lock order.
enum { LAYER_OS = 101, LAYER_HEAP, LAYER_COLLECTOR, LAYER_RUNTIME, LAYER_OBJECTS, LAYER_INSPECT };
#define AT_START(layer) __attribute__((constructor(layer))) static

static inline size_t smaller(size_t first, size_t second) {
    return first < second ? first : second;
}

static inline size_t greater(size_t first, size_t second) {
    return first > second ? first : second;
}

// `alignment` is a power of two.
static inline size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

// Spreads an address over the low bits of the result.
static inline size_t hash_address(uintptr_t address) {
    return (address * 0x9E3779B97F4A7C15U) >> 32;
}
