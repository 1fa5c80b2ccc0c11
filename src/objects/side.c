#include "objects/side.h"

#include "collector/records.h"
#include "objects/arc.h"
#include "objects/associations.h"
#include "objects/collected.h"
#include "objects/weak.h"

Stripes side_table_locks;
static Table tables[STRIPE_COUNT];

FAST_PATH Side *new_side(void) {
    Side *side = heap_take_cached(size_class_for(sizeof *side, _Alignof(Side)));
    if (LIKELY(side))
        return memset((char *)side - HEAP_HEADER, 0, HEAP_HEADER + sizeof *side), side;
    side = heap_allocate(sizeof *side, _Alignof(Side));
    if (!side)
        fatal("out of memory: an object needs %zu bytes for a weak reference, association or lock",
              sizeof *side);
    return side;
}

FAST_PATH void free_side(Side *side) { heap_free(span_at(side), side); }

// A record that is only borrowed could vanish under a caller that has not borrowed it.
static Side *find_elsewhere(const void *key) {
    Lock *held = stripe_lock(&side_table_locks, key);
    Side *side = table_get(&tables[stripe_index(key)], key);
    if (side && !side->is_kept) side = NULL;
    unlock(held);
    return side;
}

static Side *make_elsewhere(const void *key, bool keeps) {
    Lock *held = stripe_lock(&side_table_locks, key);
    Table *table = &tables[stripe_index(key)];
    Side *side = table_get(table, key);
    if (!side) table_add(table, (uintptr_t)key, side = new_side());
    side->is_kept |= keeps;
    side->borrowers += !keeps;
    unlock(held);
    return side;
}

Side *side_borrow(const void *key) { return make_elsewhere(key, false); }

static void give_up_elsewhere(const void *key, Side *side, bool stays_kept, unsigned borrowings) {
    Lock *held = stripe_lock(&side_table_locks, key);
    Table *table = &tables[stripe_index(key)];
    side->is_kept &= stays_kept;
    side->borrowers -= borrowings;
    if (!side->is_kept && !side->borrowers) {
        table_remove(table, table_find(table, key));
        free_side(side);
    }
    unlock(held);
}

void side_return(const void *key, Side *side, unsigned borrowings) {
    give_up_elsewhere(key, side, true, borrowings);
}

Side *side_find_outside_heap(id object) {
    if (!object_isClass(object)) return find_elsewhere(object);
    ClassState *state = load_acquire(&((Class)object)->state);
    return state ? load_acquire(&state->side) : NULL;
}

// NULL for an object whose record is in the table.
FAST_PATH void **side_word(Span *span, id object) {
    if (LIKELY(span)) return heap_make_side_word(span, object);
    return object_isClass(object) ? &class_state((Class)object)->side : NULL;
}

Side *side_make(id object) {
    Span *span = span_of_object(object);
    void **word = side_word(span, object);
    if (UNLIKELY(!word)) return collected_watch(object), make_elsewhere(object, true);
    void *side = load_acquire(word);
    if (side) return side;
    if (span && !header_has(object, SHARED_HAS_SIDE))
        fetch_or(&header_of(object)->shared, SHARED_HAS_SIDE);
    Side *fresh = new_side();
    if (compare_and_swap(word, &side, fresh)) return fresh;
    free_side(fresh);
    return side;
}

static bool has_associations(const Side *side) {
    return side->first_association.value || side->more_associations.entries;
}

void side_drop_if_unused(id object, Side *side) {
    if (!has_associations(side) && !side->hidden_class) give_up_elsewhere(object, side, false, 0);
}

void side_destroy(id object) {
    if (UNLIKELY(collector_is_on()) && !is_collected(object)) dependents_remove_all(object);
    Span *span = span_of_object(object);
    Side *side = LIKELY(span) ? heap_side_word(span, object) : side_find_outside_heap(object);
    if (!side) return;
    weak_close(side);
    // A value's -dealloc may add another.
    while (has_associations(side)) associations_remove_all(object, side);
    id prototype = side->prototype;
    Class hidden = side->hidden_class, borrowed = side->borrowed_class;
    void **word = side_word(span, object);
    if (LIKELY(word)) {
        store_relaxed(word, NULL);
        free_side(side);
    } else {
        side->prototype = nil;
        side->hidden_class = side->borrowed_class = Nil;
        give_up_elsewhere(object, side, false, 0);
    }
    if (LIKELY(!hidden && !borrowed && !prototype)) return;
    if (hidden || prototype) object->isa = object_getClass(object);
    hidden_class_let_go(hidden);
    hidden_class_let_go(borrowed);
    release(prototype);
}

void side_visit_outside_heap(void (*visit)(const Side *)) {
    for (const Table *table = tables; table < tables + STRIPE_COUNT; table++)
        for (TableEntry *entry = NULL; (entry = table_next(table, entry));) visit(entry->value);
}
