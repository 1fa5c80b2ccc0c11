// A pointer stored by an atomic operation.
#include "support/cases.h"

#include <stdatomic.h>

static void *by_assignment(void **holder) {
    *(_Atomic(void *) *)holder = fresh();
    return holder;
}

static void *by_relaxed_store(void **holder) {
    atomic_store_explicit((atomic_uintptr_t *)holder, (uintptr_t)fresh(), memory_order_relaxed);
    return holder;
}

static void *by_store_from_memory(void **holder) {
    void *sample = fresh();
    __atomic_store(holder, &sample, __ATOMIC_SEQ_CST);
    return holder;
}

static void *by_exchange(void **holder) {
    CHECK(__atomic_exchange_n(holder, fresh(), __ATOMIC_ACQ_REL) == NULL);
    return holder;
}

static void *by_swap(void **holder) {
    CHECK(__sync_bool_compare_and_swap(holder, NULL, fresh()));
    return holder;
}

static void *by_or(void **holder) {
    atomic_fetch_or((atomic_uintptr_t *)holder, (uintptr_t)fresh());
    return holder;
}

static void *by_addition(void **holder) {
    atomic_fetch_add((atomic_uintptr_t *)holder, (uintptr_t)fresh());
    return holder;
}

#ifdef __x86_64__
__attribute__((target("cx16")))
#endif
static void *
by_wide_swap(void **holder) {
    unsigned __int128 counted = (unsigned __int128)(uintptr_t)fresh() << 64 | 1;
    CHECK(__sync_bool_compare_and_swap((unsigned __int128 *)holder, 0, counted));
    return holder + 1;
}

static void *by_halves(void **holder) {
    uintptr_t word = (uintptr_t)fresh();
    atomic_store((atomic_uint *)holder, (unsigned)word);
    atomic_exchange((atomic_uint *)holder + 1, (unsigned)(word >> 32));
    return holder;
}

RUN_CASES(CASE(by_assignment), CASE(by_relaxed_store), CASE(by_store_from_memory),
          CASE(by_exchange), CASE(by_swap), CASE(by_or), CASE(by_addition), CASE(by_wide_swap),
          CASE(by_halves))
