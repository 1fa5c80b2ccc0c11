// The stores that clang's own collecting mode misses in Objective-C++.
#include "support/cases.h"

#include <algorithm>
#include <atomic>
#include <new>

struct Triple {
    id first;
    long number;
    id last;
};

struct Shelf {
    id items[4];
    Shelf() : items() {}
    virtual void put(size_t index, id item) { items[index] = item; }
};

struct Wrapper {
    Triple triple;
    explicit Wrapper(id item) : triple{nil, 1, item} {}
};

static id fresh_object() { return (id)fresh(); }
NOINLINE static Triple new_triple() { return Triple{nil, 1, fresh_object()}; }

static void *through_this(void **holder) {
    Shelf *shelf = new (holder) Shelf;
    shelf->put(unknown(2), fresh_object());
    return &shelf->items[2];
}

static void *through_reference(void **holder) {
    id(&items)[4] = *reinterpret_cast<id(*)[4]>(holder);
    items[unknown(1)] = fresh_object();
    return holder + 1;
}

static void *by_standard_copy(void **holder) {
    id items[] = {nil, fresh_object(), nil};
    std::copy(items, items + unknown(3), (id *)holder);
    return holder + 1;
}

static void *by_aggregate(void **holder) {
    return &(new (holder) Triple{nil, 1, fresh_object()})->last;
}

static void *by_member_initializer(void **holder) {
    return &(new (holder) Wrapper(fresh_object()))->triple.last;
}

static void *by_result_in_place(void **holder) {
    return &(new (holder) Triple(new_triple()))->last;
}

static void *by_result_in_static(void **) {
    static Triple triples[2];
    return &(new (&triples[fresh_is_shared]) Triple(new_triple()))->last;
}

static void *by_implicit_assignment(void **holder) {
    Shelf local, *shelf = new (holder) Shelf;
    local.items[3] = fresh_object();
    *shelf = local;
    return &shelf->items[3];
}

// clang takes no std::atomic<id>, in any mode.
static void *by_standard_atomic(void **holder) {
    (new (holder) std::atomic<void *>(nullptr))->store(fresh_object());
    return holder;
}

RUN_CASES(CASE(through_this), CASE(through_reference), CASE(by_standard_copy), CASE(by_aggregate),
          CASE(by_member_initializer), CASE(by_result_in_place), CASE(by_result_in_static),
          CASE(by_implicit_assignment), CASE(by_standard_atomic))
