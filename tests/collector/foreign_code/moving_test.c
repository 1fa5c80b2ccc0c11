// Foreign code may store and move pointers within the blocks that its arguments point to.
#include "../support/subject.h"
#include "helpers.h"

static void **volatile old, *global;
static size_t slots, start, distance;

static void store_in_block(void) { foreign_store(old + start, new_subject()); }
static void store_in_global(void) { foreign_store(&global, new_subject()); }

static void move_from_local_block(void) {
    void **local = autumn_gc_allocate(sizeof *local);
    *local = new_subject();
    foreign_move(old + start, local, distance);
}

static void move_within_block(void) {
    old[start] = new_subject();
    foreign_move(old + start, old + start, distance);
}

// The program holds the pointer until the call returns.
static void move_far(void) {
    void *block = old[0] = new_subject();
    foreign_move(old, old, slots - 1);
    GC_reachable_here(block);
}

static void carry_through_collections(void) {
    old[0] = new_subject();
    objc_clear_stack(0);
    global = foreign_carry(old, collect_and_overwrite);
}

static void drop(void) {
    memset(old, 0, slots * sizeof *old);
    global = NULL;
}

static void check_moves(size_t block_slots, size_t argument, size_t move) {
    old = make_old(autumn_gc_allocate((slots = block_slots) * sizeof *old));
    start = argument;
    distance = move;
    check_holder(store_in_block, drop);
    check_holder(move_from_local_block, drop);
    check_holder(move_within_block, drop);
}

int main(void) {
    check_moves(2, 0, 1);
    check_moves(512, 511, -511);
    check_moves(100000, 50000, 511);
    check_moves(100000, 50000, -511);
    check_holder(move_far, drop);
    check_holder(store_in_global, drop);
    check_holder(carry_through_collections, drop);

    void *out = NULL;
    foreign_store(&out, new_sample(1));
    collect_and_overwrite();
    CHECK(is_intact(out, 1));
}
