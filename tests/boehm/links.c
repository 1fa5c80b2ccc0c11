// A disappearing link is cleared when its block dies, unless it was moved or unregistered.
#define I_HIDE_POINTERS
#include "support/boehm.h"

static GC_hidden_pointer hidden, unregistered, moved_from, moved_to, other, registered_twice;
static void *volatile held, *volatile longer_held, **plain, **volatile in_atomic;

static void **link_at(GC_hidden_pointer *word) { return (void **)word; }

static void register_all(void) {
    void *block = held = new_block(1);
    longer_held = new_block(2);
    CHECK(GC_REVEAL_POINTER(GC_HIDE_POINTER(block)) == block);
    CHECK(REVEAL_POINTER(HIDE_POINTER(block)) == block && !GC_base((void *)HIDE_POINTER(block)));
    GC_hidden_pointer *const words[] = {&hidden, &unregistered, &moved_from, &other,
                                        &registered_twice};
    for (int i = 0; i < 5; i++) {
        *words[i] = GC_HIDE_POINTER(block);
        CHECK(GC_GENERAL_REGISTER_DISAPPEARING_LINK(link_at(words[i]), block) == GC_SUCCESS);
    }
    // The later block takes the place of the earlier.
    CHECK(GC_general_register_disappearing_link(link_at(&registered_twice), longer_held) ==
          GC_DUPLICATE);

    CHECK(GC_unregister_disappearing_link(link_at(&unregistered)) == 1);
    CHECK(GC_unregister_disappearing_link(link_at(&unregistered)) == 0);

    moved_to = moved_from;
    CHECK(GC_move_disappearing_link(link_at(&moved_from), link_at(&other)) == GC_DUPLICATE);
    CHECK(GC_move_disappearing_link(link_at(&moved_from), link_at(&moved_from)) == GC_SUCCESS);
    CHECK(GC_move_disappearing_link(link_at(&moved_from), link_at(&moved_to)) == GC_SUCCESS);
    CHECK(GC_move_disappearing_link(link_at(&moved_from), link_at(&unregistered)) == GC_NOT_FOUND);

    *(plain = malloc(sizeof *plain)) = block;
    *(in_atomic = GC_MALLOC_ATOMIC(sizeof *in_atomic)) = block;
    CHECK(GC_general_register_disappearing_link(plain, block) == GC_SUCCESS);
    CHECK(GC_general_register_disappearing_link(in_atomic, block) == GC_SUCCESS);
}

int main(void) {
    GC_INIT();
    run_and_wipe(register_all);
    collect_several_times();
    CHECK(hidden && moved_to && other);
    held = NULL;
    collect();
    CHECK(!hidden && !moved_to && !other && !*plain && !*in_atomic);
    CHECK(unregistered && moved_from && registered_twice);
    longer_held = NULL;
    collect();
    CHECK(!registered_twice);
    // A link that was cleared is no longer registered.
    CHECK(GC_unregister_disappearing_link(link_at(&hidden)) == 0);
}
