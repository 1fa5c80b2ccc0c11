#include "collector/links.h"

#include "collector/barrier.h"
#include "collector/mappings.h"
#include "os/own_memory.h"

#include <autumn/boehm/gc.h>
#include <stdlib.h>

enum { CHUNK_LINKS = 1 << 11, LEAST_BUCKETS = 64, VISITED_AT_ONCE = 128 };

// All of this file's state is under the records lock. A link never moves, so a visit that lets go
// of the lock misses none. Both of its blocks are shared, and it goes before either is freed.
typedef struct Link {
    void **place; // NULL in a spare link.
    uintptr_t target;
    struct Link *next; // In its bucket, or among the spare.
    bool is_recent;
} Link;

static List chunks;
static Link **buckets, *spare_links;
static size_t made_count, link_count, bucket_count;
// Every link that has a young block, and some that no longer do.
static List recent;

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

static Link *link_numbered(size_t number) {
    return (Link *)chunks.items[number / CHUNK_LINKS] + number % CHUNK_LINKS;
}

// Links tend to lie in arrays, so neighbouring places get neighbouring buckets.
static Link **bucket_for(void **place) {
    enum { NEIGHBOURS = 256 };
    uintptr_t word = (uintptr_t)place / sizeof *place;
    return &buckets[(hash_address(word - word % NEIGHBOURS) + word) & (bucket_count - 1)];
}

static Link *find(void **place) {
    Link *link = link_count ? *bucket_for(place) : NULL;
    while (link && link->place != place) link = link->next;
    return link;
}

static void file(Link *link) {
    Link **bucket = bucket_for(link->place);
    link->next = *bucket;
    *bucket = link;
}

static void unfile(const Link *link) {
    Link **back = bucket_for(link->place);
    while (*back != link) back = &(*back)->next;
    *back = link->next;
}

// No link is spare.
static Link *make_link(void) {
    if (made_count == bucket_count) {
        bucket_count = greater(2 * bucket_count, LEAST_BUCKETS);
        free((void *)buckets);
        buckets = must_allocate(bucket_count * sizeof *buckets);
        for (size_t i = 0; i < made_count; i++) file(link_numbered(i));
    }
    if (made_count % CHUNK_LINKS == 0) list_add(&chunks, must_map(CHUNK_LINKS * sizeof(Link)));
    return link_numbered(made_count++);
}

static void note_recent(Link *link) {
    if (!link->is_recent) list_add(&recent, link);
    link->is_recent = true;
}

static void put_at(Link *link, void **place) {
    link->place = place;
    file(link);
    note_recent(link);
}

static void add(void **place, uintptr_t target) {
    Link *link = spare_links ? spare_links : make_link();
    spare_links = link->next;
    link->target = target;
    put_at(link, place);
    store_relaxed(&link_count, link_count + 1);
}

static void drop(Link *link) {
    unfile(link);
    link->place = NULL;
    link->next = spare_links;
    spare_links = link;
    store_relaxed(&link_count, link_count - 1);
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
    if (block) add(place, block);
    return former ? GC_DUPLICATE : GC_SUCCESS;
}

int link_move(void **place, void **new_place) {
    share_holder(new_place);
    LOCK_RECORDS_FOR_SCOPE;
    Link *link = find(place);
    if (!link) return GC_NOT_FOUND;
    if (place == new_place) return GC_SUCCESS;
    if (find(new_place)) return GC_DUPLICATE;
    unfile(link);
    put_at(link, new_place);
    return GC_SUCCESS;
}

bool link_unregister(void **place) {
    LOCK_RECORDS_FOR_SCOPE;
    Link *link = find(place);
    if (link) drop(link);
    return link;
}

bool links_exist(void) { return load_relaxed(&link_count); }

FAST_PATH void visit_links(bool visits_all, void (*visit)(Link *)) {
    for (size_t index = 0;;) {
        LOCK_RECORDS_FOR_SCOPE;
        for (size_t limit = index + VISITED_AT_ONCE; index < limit; index++) {
            if (!link_count || index >= (visits_all ? made_count : recent.count)) return;
            Link *link = visits_all ? link_numbered(index) : recent.items[index];
            if (link->place) visit(link);
        }
    }
}

static void clear_if_white(Link *link) {
    if (!is_white(load_relaxed(state_of(link->target)))) return;
    store_relaxed(link->place, NULL);
    drop(link);
}

void links_clear_white(bool is_full) {
    if (!links_exist()) return;
    links_hold();
    visit_links(is_full, clear_if_white);
    links_let_go();
}

static bool has_young_block(const Link *link) {
    return is_young(load_relaxed(state_of(link->target))) ||
           is_young(state_at((uintptr_t)link->place));
}

// An old block that was kept for a finalizer is young again.
static void drop_if_dead(Link *link) {
    if (is_white(state_at((uintptr_t)link->place)) && SAFEGUARD("drop links with their holder"))
        return drop(link);
    if (has_young_block(link)) note_recent(link);
    clear_if_white(link);
}

void links_end_cycle(bool is_full) {
    visit_links(is_full, drop_if_dead);
    for (size_t index = 0;;) {
        LOCK_RECORDS_FOR_SCOPE;
        for (size_t i = 0; i < VISITED_AT_ONCE; i++) {
            if (index >= recent.count) return;
            Link *link = recent.items[index];
            if ((link->is_recent = link->place && has_young_block(link)))
                index++;
            else
                recent.items[index] = recent.items[--recent.count];
        }
    }
}
