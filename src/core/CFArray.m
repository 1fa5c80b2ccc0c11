#include "core/bridging.h"
#include "core/describing.h"
#include "core/pointer_arrays.h"

// For items that are not held as ordinary objects.
@interface AutumnCallbackArray : NSMutableArray {
  @public
    NSPointerArray *items;
    bool is_immutable;
}
@end

static AutumnCallbackArray *wrap(NSPointerArray *items, bool is_immutable) {
    AutumnCallbackArray *array = [AutumnCallbackArray new];
    array->items = items;
    array->is_immutable = is_immutable;
    return array;
}

static NSPointerArray *changing(AutumnCallbackArray *array, SEL selector) {
    if (array->is_immutable) raise_unrecognized(array, selector);
    return array->items;
}

@implementation AutumnCallbackArray

- (NSUInteger)count {
    return [items count];
}

- (id)objectAtIndex:(NSUInteger)index {
    return [items pointerAtIndex:index];
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    return [items countByEnumeratingWithState:state objects:buffer count:capacity];
}

- (NSUInteger)indexOfObject:(id)object inRange:(NSRange)range {
    check_range(range, [items count], __func__);
    for (size_t i = range.location; i < NSMaxRange(range); i++)
        if (policy_equal(FIELDS(Pointers, items)->policy, object, [items pointerAtIndex:i]))
            return i;
    return NSNotFound;
}

- (NSUInteger)indexOfObject:(id)object {
    return [self indexOfObject:object inRange:(NSRange){0, [items count]}];
}

- (BOOL)isEqualToArray:(NSArray *)other {
    if ([other isKindOfClass:[self class]])
        return [items isEqual:((AutumnCallbackArray *)other)->items];
    return policy_holds_objects(FIELDS(Pointers, items)->policy) && [super isEqualToArray:other];
}

- (NSUInteger)hash {
    return policy_holds_objects(FIELDS(Pointers, items)->policy) ? [super hash] : [items count];
}

- (NSString *)description {
    return items_description(self, items, FIELDS(Pointers, items)->policy);
}

- (id)copyWithZone:(NSZone *)zone {
    return wrap([items copy], true);
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return wrap([items copy], false);
}

- (void)addObject:(id)object {
    [changing(self, _cmd) addPointer:object];
}

- (void)insertObject:(id)object atIndex:(NSUInteger)index {
    [changing(self, _cmd) insertPointer:object atIndex:index];
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object {
    [changing(self, _cmd) replacePointerAtIndex:index withPointer:object];
}

- (void)removeObjectAtIndex:(NSUInteger)index {
    [changing(self, _cmd) removePointerAtIndex:index];
}

- (void)dealloc {
    release(items);
    [super dealloc];
}

@end

static NSPointerArray *create_items(const CFArrayCallBacks *callbacks) {
    NSPointerArray *items = [NSPointerArray new];
    pointer_array_adopt_policy(items, policy_create_with_callbacks(callbacks, NULL));
    return items;
}

CFArrayRef CFArrayCreate(CFAllocatorRef allocator, const void **values, CFIndex wanted,
                         const CFArrayCallBacks *callBacks) {
    size_t count = count_from(wanted, __func__);
    if (count) check_given(values, "the values", __func__);
    if (are_object_callbacks(callBacks))
        return owned([[NSArray alloc] initWithObjects:(id *)values count:count]);
    NSPointerArray *items = create_items(callBacks);
    for (size_t i = 0; i < count; i++) [items addPointer:(void *)values[i]];
    return owned(wrap(items, true));
}

CFMutableArrayRef CFArrayCreateMutable(CFAllocatorRef allocator, CFIndex capacity,
                                       const CFArrayCallBacks *callBacks) {
    return (CFMutableArrayRef)owned(are_object_callbacks(callBacks)
                                        ? [NSMutableArray new]
                                        : wrap(create_items(callBacks), false));
}

CFArrayRef CFArrayCreateCopy(CFAllocatorRef allocator, CFArrayRef array) {
    return owned([(id)array copy]);
}

CFMutableArrayRef CFArrayCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity,
                                           CFArrayRef array) {
    return (CFMutableArrayRef)owned([(id)array mutableCopy]);
}

CFIndex CFArrayGetCount(CFArrayRef array) { return (CFIndex)[(NSArray *)array count]; }

const void *CFArrayGetValueAtIndex(CFArrayRef array, CFIndex index) {
    return [(NSArray *)array objectAtIndex:index];
}

void CFArrayGetValues(CFArrayRef array, CFRange range, const void **values) {
    [(NSArray *)array getObjects:(id *)values range:range_from(range)];
}

CFIndex CFArrayGetFirstIndexOfValue(CFArrayRef array, CFRange range, const void *value) {
    NSUInteger index = [(NSArray *)array indexOfObject:(id)value inRange:range_from(range)];
    return index == NSNotFound ? kCFNotFound : (CFIndex)index;
}

Boolean CFArrayContainsValue(CFArrayRef array, CFRange range, const void *value) {
    return CFArrayGetFirstIndexOfValue(array, range, value) != kCFNotFound;
}

void CFArrayAppendValue(CFMutableArrayRef array, const void *value) {
    [(NSMutableArray *)array addObject:(id)value];
}

void CFArrayInsertValueAtIndex(CFMutableArrayRef array, CFIndex index, const void *value) {
    [(NSMutableArray *)array insertObject:(id)value atIndex:index];
}

void CFArraySetValueAtIndex(CFMutableArrayRef array, CFIndex index, const void *value) {
    [(NSMutableArray *)array setObject:(id)value atIndexedSubscript:index];
}

void CFArrayRemoveValueAtIndex(CFMutableArrayRef array, CFIndex index) {
    [(NSMutableArray *)array removeObjectAtIndex:index];
}

void CFArrayRemoveAllValues(CFMutableArrayRef array) { [(NSMutableArray *)array removeAllObjects]; }
