// A block is finalized before those that it reaches, so an ordered cycle never is, unless asked.
#include "events.h"
#include "support/boehm.h"

typedef void Register(void *, GC_finalization_proc, void *, GC_finalization_proc *, void **);
static Register *with;

static void note_name(void *block, void *name) {
    void **next = *(void **)block;
    CHECK(!next || is_intact(next[1], 1));
    note(name);
}

static void **new_link(void *next, const char *name) {
    void **block = GC_MALLOC(2 * sizeof *block);
    block[0] = next;
    block[1] = new_block(1);
    if (name) with(block, note_name, (void *)name, NULL, NULL);
    return block;
}

static void chain(void) { new_link(new_link(new_link(new_link(NULL, "c"), NULL), "b"), "a"); }
static void same_names(void) { new_link(new_link(new_link(NULL, "x"), "x"), "x"); }

static void self_reference(void) {
    void **block = new_link(NULL, "self");
    *block = block;
}

static void longer_way_to_self(void) {
    void **block = new_link(NULL, "self");
    *block = new_link(block, NULL);
}

static void cycle(void) {
    void **block = new_link(NULL, "x");
    *block = new_link(block, "x");
}

static void ordered_before_unordered(void) {
    with = GC_register_finalizer_no_order;
    void *last = new_link(NULL, "b");
    with = GC_register_finalizer;
    new_link(last, "a");
}

static void check(Register *way, void (*make)(void), const char *at_first, const char *later) {
    with = way;
    run_and_wipe(make);
    collect();
    CHECK(events_were(at_first));
    collect_several_times();
    CHECK(events_were(later));
}

static void use_macros(void) {
    static char first[] = "x", second[] = "x", third[] = "x";
    GC_REGISTER_FINALIZER(new_link(NULL, NULL), note_name, first, NULL, NULL);
    GC_REGISTER_FINALIZER_IGNORE_SELF(new_link(NULL, NULL), note_name, second, NULL, NULL);
    GC_REGISTER_FINALIZER_NO_ORDER(new_link(NULL, NULL), note_name, third, NULL, NULL);
}

int main(void) {
    GC_INIT();
    GC_set_warn_proc(GC_ignore_warn_proc);
    check(GC_register_finalizer, chain, "a", "b c");
    check(GC_register_finalizer_ignore_self, chain, "a", "b c");
    check(GC_register_finalizer_no_order, same_names, "x x x", "");
    check(NULL, ordered_before_unordered, "a", "b");
    check(NULL, use_macros, "x x x", "");

    check(GC_register_finalizer_ignore_self, self_reference, "self", "");
    check(GC_register_finalizer_no_order, self_reference, "self", "");
    check(GC_register_finalizer_no_order, cycle, "x x", "");
    check(GC_register_finalizer, self_reference, "", "");
    check(GC_register_finalizer, cycle, "", "");
    check(GC_register_finalizer_ignore_self, cycle, "", "");
    check(GC_register_finalizer_ignore_self, longer_way_to_self, "", "");
}
