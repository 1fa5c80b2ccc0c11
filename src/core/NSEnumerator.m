#include "core/arrays.h"
#include "core/enumerators.h"

@interface AutumnEnumerator : NSEnumerator {
  @public
    id owner;
    size_t next;
    const unsigned long *mutations;
    unsigned long mutations_at_start;
    Column column;
    enum { FORWARD_THROUGH_ARRAY, BACKWARD_THROUGH_ARRAY, THROUGH_MAP } way;
}
@end

static Class enumerator_class;

static AutumnEnumerator *start(id owner, const unsigned long *mutations) {
    AutumnEnumerator *enumerator = autorelease(class_createInstance(enumerator_class, 0));
    enumerator->owner = retain(owner);
    enumerator->mutations = mutations;
    enumerator->mutations_at_start = *mutations;
    return enumerator;
}

NSEnumerator *array_enumerator(NSArray *array, bool is_backward) {
    bool is_watched = !is_backward && cluster_has_mutable(&arrays, array);
    AutumnEnumerator *enumerator =
        start(array, is_watched ? &FIELDS(Vector, array)->mutations : &never_mutated);
    enumerator->way = is_backward ? BACKWARD_THROUGH_ARRAY : FORWARD_THROUGH_ARRAY;
    enumerator->next = is_backward ? [array count] : 0;
    return enumerator;
}

NSEnumerator *map_enumerator(id owner, Column column) {
    AutumnEnumerator *enumerator = start(owner, &FIELDS(Map, owner)->mutations);
    enumerator->way = THROUGH_MAP;
    enumerator->column = column;
    return enumerator;
}

// One object at a time, so that a loop that stops early has used up no more than it saw.
NSUInteger enumerate_through(NSEnumerator *enumerator, NSFastEnumerationState *state, id *buffer,
                             NSUInteger capacity) {
    if (!state->state) state->state = (uintptr_t)enumerator;
    state->mutationsPtr = &never_mutated;
    state->itemsPtr = buffer;
    return capacity && (*buffer = [(NSEnumerator *)state->state nextObject]);
}

@implementation NSEnumerator

- (id)nextObject {
    raise_abstract(self, __func__);
}

- (NSArray *)allObjects {
    OBJECTS(objects);
    for (id object; (object = [self nextObject]);) vector_add(&objects, retain(object));
    return autorelease(array_create_built(&objects));
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    return enumerate_through(self, state, buffer, capacity);
}

@end

@implementation AutumnEnumerator

+ (void)load {
    enumerator_class = self;
}

- (id)nextObject {
    if (*mutations != mutations_at_start) raise_mutation(owner);
    if (way == THROUGH_MAP) {
        Pair pair;
        return map_next(FIELDS(Map, owner), &next, &pair) ? (id)pair.of[column] : nil;
    }
    bool is_ours = cluster_has(&arrays, owner);
    size_t count = is_ours ? FIELDS(Items, owner)->count : [owner count];
    next = smaller(next, count);
    if (next == (way == FORWARD_THROUGH_ARRAY ? count : 0)) return nil;
    size_t index = way == FORWARD_THROUGH_ARRAY ? next++ : --next;
    return is_ours ? FIELDS(Items, owner)->items[index] : [owner objectAtIndex:index];
}

- (void)dealloc {
    release(owner);
    object_dispose(self);
}

@end
