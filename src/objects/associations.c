#include "objects/associations.h"

#include "collector/records.h"
#include "objects/accessors.h"
#include "objects/collected.h"
#include "objects/guard.h"
#include "objects/pool.h"

#include <stdlib.h>

enum { POLICY_OWNS = 1, POLICY_COPIES = 2 };

FAST_PATH Association *find(Side *side, const void *key) {
    if (LIKELY(side->first_association.key == key && side->first_association.value))
        return &side->first_association;
    return table_get(&side->more_associations, key);
}

static void let_go(Association association) {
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

static void forget(Side *side, Association *association) {
    association->value = nil;
    if (association == &side->first_association) return;
    table_remove(&side->more_associations, table_find(&side->more_associations, association->key));
    free(association);
}

void objc_setAssociatedObject(id object, const void *key, id value, objc_AssociationPolicy policy) {
    if (!object) return;
    if (policy & POLICY_OWNS) value = policy & POLICY_COPIES ? copy_of(value) : retain(value);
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

id objc_getAssociatedObject(id object, const void *key) {
    if (UNLIKELY(collector_is_on())) return collected_association(object, key);
    for (Side *side; object && (side = side_find(object)); object = side->prototype) {
        Guard guard = guard_enter(object);
        const Association *found = find(side, key);
        id value = found ? found->value : nil;
        if (found && found->policy & POLICY_OWNS)
            return autorelease_returning_to(guard_leave_retaining(guard, value), RETURN_SITE);
        guard_leave(guard);
        if (value) return value;
    }
    return nil;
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
        free(entry->value);
    }
    table_clear(&more);
}

void objc_removeAssociatedObjects(id object) {
    if (collector_is_on()) return dependents_remove_all(object);
    Side *side = object ? side_find(object) : NULL;
    if (side) associations_remove_all(object, side);
}
