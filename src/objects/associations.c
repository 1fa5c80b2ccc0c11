#include "objects/associations.h"

#include "collector/records.h"
#include "objects/accessors.h"
#include "objects/collected.h"
#include "objects/guard.h"
#include "objects/orders.h"
#include "objects/pool.h"
#include "os/own_memory.h"

#include <stdlib.h>

FAST_PATH Association *find(Side *side, const void *key) {
    if (LIKELY(side->first_association.key == key && side->first_association.value))
        return &side->first_association;
    return table_get(&side->more_associations, key);
}

FAST_PATH void let_go(Association association) {
    if (association.policy & POLICY_OWNS) release_displaced(association.value);
}

static void add(Side *side, Association association) {
    Association *place = &side->first_association;
    if (place->value) {
        place = must_allocate(sizeof *place);
        table_add(&side->more_associations, (uintptr_t)association.key, place);
    }
    *place = association;
}

// Recycled memory that still had the value would keep the next object at that address from being
// found as garbage.
static void free_record(Association *association) {
    explicit_bzero(association, sizeof *association);
    free(association);
}

static void forget(Side *side, Association *association) {
    association->value = nil;
    if (association == &side->first_association) return;
    table_remove(&side->more_associations, table_find(&side->more_associations, association->key));
    free_record(association);
}

SLOW_PATH static void set_slow(id object, const void *key, id value,
                               objc_AssociationPolicy policy) {
    if (!object) return;
    if (policy & POLICY_OWNS) value = policy & POLICY_COPIES ? copy_of(value) : retain(value);
    tell_release(order_of(object, ORDER_OF_ASSOCIATIONS));
    if (UNLIKELY(collector_is_on())) return collected_associate(object, key, value);
    Side *side = side_find(object);
    if (!side && !value) return;
    if (!side) side = side_make(object);

    Guard guard = guard_enter(object);
    Association *place = find(side, key), old = {0}, new = {key, value, policy};
    if (place) old = *place;
    if (place && value)
        *place = new;
    else if (place)
        forget(side, place);
    else if (value)
        add(side, new);
    guard_leave(guard);
    let_go(old);
}

// The first association, if it has this key and owns its value. The thread is then in the guard.
FAST_PATH Association *enter_first(Local *me, id object, const void *key) {
    Side *side = side_enter_biased(me, object);
    if (UNLIKELY(!side)) return NULL;
    Association *first = &side->first_association;
    if (LIKELY(first->key == key && first->value && first->policy & POLICY_OWNS)) return first;
    busy_end(me);
    return NULL;
}

void objc_setAssociatedObject(id object, const void *key, id value, objc_AssociationPolicy policy) {
    Local *me = this_local;
    bool is_plain = value && (policy & (POLICY_OWNS | POLICY_COPIES)) == POLICY_OWNS;
    Association *first = LIKELY(is_plain) ? enter_first(me, object, key) : NULL;
    if (UNLIKELY(!first)) return set_slow(object, key, value, policy);
    if (UNLIKELY(!guard_try_retain(me, value)))
        return busy_end(me), set_slow(object, key, value, policy);
    id old = first->value;
    *first = (Association){key, value, policy};
    busy_end(me);
    release_displaced(old);
}

SLOW_PATH static id get_slow(id object, const void *key, ReturnSite site) {
    if (UNLIKELY(collector_is_on())) return collected_association(object, key);
    for (Side *side; object && (side = side_find(object)); object = side->prototype) {
        Guard guard = guard_enter(object);
        tell_acquire(order_of(object, ORDER_OF_ASSOCIATIONS));
        const Association *found = find(side, key);
        id value = found ? found->value : nil;
        if (found && found->policy & POLICY_OWNS)
            return autorelease_returning_to(guard_leave_retaining(guard, value), site);
        guard_leave(guard);
        if (value) return value;
    }
    return nil;
}

id objc_getAssociatedObject(id object, const void *key) {
    Local *me = this_local;
    const Association *first = enter_first(me, object, key);
    id value = first ? first->value : nil;
    if (UNLIKELY(!first || !guard_try_leave_retaining(me, value)))
        return get_slow(object, key, RETURN_SITE);
    return is_in_memory(value) ? pool_add(value, RETURN_SITE) : value;
}

void associations_remove_all(id object, Side *side) {
    Guard guard = guard_enter(object);
    Association first = side->first_association;
    Table more = side->more_associations;
    side->first_association = (Association){0};
    side->more_associations = (Table){0};
    guard_leave(guard);
    let_go(first);
    for (TableEntry *entry = NULL; (entry = table_next(&more, entry));) {
        let_go(*(Association *)entry->value);
        free_record(entry->value);
    }
    table_clear(&more);
}

void objc_removeAssociatedObjects(id object) {
    if (collector_is_on()) return dependents_remove_all(object);
    Side *side = object ? side_find(object) : NULL;
    if (side) associations_remove_all(object, side);
}
