#include "collector/links.h"

#include "collector/barrier.h"

#include <autumn/boehm/gc.h>
#include <stdlib.h>

// Under the records lock. A link in a block lapses with that block, whose memory is then reused.
typedef struct Link {
    void **place;
    const Record *holder;
    uint32_t holder_life;
    struct Link *next, **back; // Among those to one block.
    Record *target;
} Link;

static Table links_by_place;
static Mutex clearing;
static _Thread_local unsigned hold_depth;

void links_hold(void) {
    if (!hold_depth++) mutex_lock(&clearing);
}

void links_let_go(void) {
    if (!--hold_depth) mutex_unlock(&clearing);
}

bool links_are_held(void) { return hold_depth; }

void links_reset_after_fork(void) { clearing.state = hold_depth ? MUTEX_HELD : MUTEX_OPEN; }

static bool has_lapsed(const Link *link) {
    return link->holder && link->holder->life != link->holder_life;
}

static void drop(Link *link) {
    table_remove(&links_by_place, table_find(&links_by_place, link->place));
    *link->back = link->next;
    if (link->next) link->next->back = link->back;
    free(link);
}

static Link *find(void **place) {
    Link *link = table_get(&links_by_place, place);
    if (link && has_lapsed(link)) return drop(link), NULL;
    return link;
}

static void add(void **place, Record *target) {
    uintptr_t block = block_around((uintptr_t)place);
    const Record *holder = block ? record_change(block) : NULL;
    Link *link = must_allocate(sizeof *link);
    *link = (Link){place, holder, holder ? holder->life : 0, target->links, &target->links, target};
    if (link->next) link->next->back = &link->next;
    target->links = link;
    table_add(&links_by_place, (uintptr_t)place, link);
}

static void share_holder(void **place) {
    if (!place || (uintptr_t)place % sizeof *place)
        fatal("the disappearing link at %p is not aligned for a pointer", (void *)place);
    barrier_escape(this_mutator, (uintptr_t)place);
}

int link_register(void **place, const void *pointer) {
    share_holder(place);
    uintptr_t block = block_around((uintptr_t)pointer);
    barrier_escape(this_mutator, block);
    LOCK_RECORDS_FOR_SCOPE;
    Link *former = find(place);
    if (former) drop(former);
    if (block) add(place, record_change(block));
    return former ? GC_DUPLICATE : GC_SUCCESS;
}

int link_move(void **place, void **new_place) {
    share_holder(new_place);
    LOCK_RECORDS_FOR_SCOPE;
    Link *link = find(place);
    if (!link) return GC_NOT_FOUND;
    if (place == new_place) return GC_SUCCESS;
    if (find(new_place)) return GC_DUPLICATE;
    add(new_place, link->target);
    drop(link);
    return GC_SUCCESS;
}

bool link_unregister(void **place) {
    LOCK_RECORDS_FOR_SCOPE;
    Link *link = find(place);
    if (link) drop(link);
    return link;
}

static void prune(Record *target, bool clears) {
    for (Link *link = target->links, *next; link; link = next) {
        next = link->next;
        if (clears && !has_lapsed(link)) store_relaxed(link->place, NULL);
        if (clears || has_lapsed(link)) drop(link);
    }
}

void links_clear(Record *target) { prune(target, true); }

static void clear_if_white(void *unused, Record *record) {
    (void)unused;
    if (record->links) prune(record, is_white(*state_of(record->block)));
}

bool links_exist(void) { return load_relaxed(&links_by_place.count); }

void links_clear_white(bool is_full) {
    if (!links_exist()) return;
    links_hold();
    records_visit(is_full, clear_if_white, NULL);
    links_let_go();
}
