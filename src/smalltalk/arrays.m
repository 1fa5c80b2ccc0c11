// Arrays, which also serve as Smalltalk's ordered collections.
#include "smalltalk/collections.h"

#include "core/vector.h"

id autumn_smalltalk_array(long capacity) {
    return [[NSMutableArray alloc] initWithCapacity:capacity];
}

void autumn_smalltalk_append(id array, id element) { [array addObject:to_element(element)]; }

static id value_of_literal(ST_Literal *literal) {
    id known = load_acquire(&literal->object);
    switch (known ? ST_AS_IT_IS : literal->kind) {
    case ST_SYMBOL: return autumn_smalltalk_symbol(&literal->object, literal->text);
    case ST_INTEGER:
        return autumn_smalltalk_integer(&literal->object, literal->text, literal->number);
    case ST_REAL: return autumn_smalltalk_real(&literal->object, literal->real);
    default: return known;
    }
}

// Moves `next` past the array and its elements.
static id create_from_literals(ST_Literal **next) {
    int count = (*next)++->number;
    id array = autumn_smalltalk_array(count);
    while (count--) {
        RELEASED_AT_END id inner = (*next)->kind == ST_ARRAY ? create_from_literals(next) : nil;
        autumn_smalltalk_append(array, inner ?: value_of_literal((*next)++));
    }
    return array;
}

id autumn_smalltalk_literal_array(ST_Literal *literals) { return create_from_literals(&literals); }

NSRange range_among(id first, id last, size_t count) {
    if (tag_of(last) == TAG_INTEGER && tag_of(first) == TAG_INTEGER &&
        tagged_integer(last) < tagged_integer(first))
        return NSMakeRange(0, 0);
    size_t start = index_among(first, count);
    return NSMakeRange(start, index_among(last, count) + 1 - start);
}

static id element_at_end(id element) {
    if (!element) raise_at_line([STNotFound class], @"the collection is empty");
    return from_element(element);
}

static NSMutableArray *changeable_copy(NSArray *array) { return [[array mutableCopy] autorelease]; }

// Without a block, by <.
static NSMutableArray *sort(NSMutableArray *array, id block) {
    [array sortUsingComparator:^NSComparisonResult(id first, id second) {
        first = from_element(first), second = from_element(second);
        // The block may be < or <=, and either way equal elements keep their order.
        bool is_reversed =
            block ? is_true(call2(block, second, first)) && !is_true(call2(block, first, second))
                  : is_true([second isLessThan:first]);
        return is_reversed ? NSOrderedDescending : NSOrderedAscending;
    }];
    return array;
}

@implementation NSArray (Smalltalk)

+ (ST_BOXED)new:(id)size {
    return [self new:size withAll:nil];
}

+ (ST_BOXED)new:(id)size withAll:(id)object {
    size_t count = expect_count(size);
    NSMutableArray *array = [[NSMutableArray alloc] initWithCapacity:count];
    for (size_t i = 0; i < count; i++) [array addObject:to_element(object)];
    return array;
}

static id array_of(const id *objects, size_t count) {
    NSMutableArray *array = [NSMutableArray arrayWithCapacity:count];
    for (size_t i = 0; i < count; i++) [array addObject:to_element(objects[i])];
    return array;
}

// clang-format off
+ (ST_BOXED)with:(id)a { return array_of(&a, 1); }
+ (ST_BOXED)with:(id)a with:(id)b { return array_of((id[]){a, b}, 2); }
+ (ST_BOXED)with:(id)a with:(id)b with:(id)c { return array_of((id[]){a, b, c}, 3); }
+ (ST_BOXED)with:(id)a with:(id)b with:(id)c with:(id)d { return array_of((id[]){a, b, c, d}, 4); }

- (ST_BOXED)at:(id)index {
    // clang-format on
    return from_element(self[index_among(index, [self count])]);
}

- (ST_BOXED)first {
    return element_at_end([self firstObject]);
}

- (ST_BOXED)last {
    return element_at_end([self lastObject]);
}

- (ST_BOXED)indexOf:(id)object {
    NSUInteger index = [self indexOfObject:to_element(object)];
    return st_small(index == NSNotFound ? 0 : (long)index + 1);
}

- (ST_BOXED)includes:(id)object {
    return st_boolean([self containsObject:to_element(object)]);
}

- (ST_BOXED)concat:(id)other {
    NSMutableArray *both = changeable_copy(self);
    [both addObjectsFromArray:[other asArray] ?: @[]];
    return both;
}

- (ST_BOXED)copyFrom:(id)first to:(id)last {
    return [[self subarrayWithRange:range_among(first, last, [self count])] mutableCopy];
}

- (ST_BOXED)reversed {
    return changeable_copy([[self reverseObjectEnumerator] allObjects]);
}

- (ST_BOXED)reverseDo:(id)block {
    [[self reversed] do:block];
    return self;
}

- (ST_BOXED)sorted {
    return sort(changeable_copy(self), nil);
}

- (ST_BOXED)sorted:(id)block {
    return sort(changeable_copy(self), block);
}

@end

@implementation NSMutableArray (Smalltalk)

- (ST_BOXED)at:(id)index put:(id)object {
    [self replaceObjectAtIndex:index_among(index, [self count]) withObject:to_element(object)];
    return object;
}

- (ST_BOXED)add:(id)object {
    [self addObject:to_element(object)];
    return object;
}

- (ST_BOXED)addLast:(id)object {
    return [self add:object];
}

- (ST_BOXED)addFirst:(id)object {
    [self insertObject:to_element(object) atIndex:0];
    return object;
}

- (ST_BOXED)addAll:(id)collection {
    [self addObjectsFromArray:[collection asArray] ?: @[]];
    return collection;
}

FAST_PATH id take(NSMutableArray *array, size_t index) {
    id element = [[array[index] retain] autorelease];
    [array removeObjectAtIndex:index];
    return from_element(element);
}

- (ST_BOXED)removeFirst {
    element_at_end([self firstObject]);
    return take(self, 0);
}

- (ST_BOXED)removeLast {
    id last = [[element_at_end([self lastObject]) retain] autorelease];
    [self removeLastObject];
    return last;
}

- (ST_BOXED)removeAt:(id)index {
    return take(self, index_among(index, [self count]));
}

- (ST_BOXED)remove:(id)object ifAbsent:(id)otherwise {
    NSUInteger index = [self indexOfObject:to_element(object)];
    return index == NSNotFound ? call0(otherwise) : take(self, index);
}

- (ST_BOXED)remove:(id)object {
    NSUInteger index = [self indexOfObject:to_element(object)];
    if (index == NSNotFound) raise_absent(object);
    return take(self, index);
}

- (ST_BOXED)sort {
    return sort(self, nil);
}

- (ST_BOXED)sort:(id)block {
    return sort(self, block);
}

@end

// The core's own mutable array is the one that Smalltalk makes, so it gets there without a send.
@interface AutumnMutableArray : NSMutableArray
@end

@implementation AutumnMutableArray (Smalltalk)

- (ST_BOXED)size {
    return st_small((long)FIELDS(Vector, self)->count);
}

- (ST_BOXED)isEmpty {
    return st_boolean(FIELDS(Vector, self)->count == 0);
}

- (ST_BOXED)do:(id)block {
    const Vector *vector = FIELDS(Vector, self);
    Callee body = callee_for(block, 1);
    unsigned long mutations = vector->mutations;
    for (size_t i = 0; i < vector->count; i++) {
        IN_POOL(invoke1(body, from_element(vector->items[i])));
        if (UNLIKELY(vector->mutations != mutations)) objc_enumerationMutation(self);
    }
    return self;
}

- (ST_BOXED)at:(id)index {
    const Vector *vector = FIELDS(Vector, self);
    return from_element(vector->items[index_among(index, vector->count)]);
}

- (ST_BOXED)at:(id)index put:(id)object {
    Vector *vector = FIELDS(Vector, self);
    void **place = &vector->items[index_among(index, vector->count)];
    // As in Smalltalk, and unlike in Foundation, a loop over the array goes on. A sort cannot,
    // since it counts on the array to keep the elements alive.
    if (UNLIKELY(vector->is_being_sorted)) objc_enumerationMutation(self);
    id former = *place;
    *place = retain(to_element(object));
    release(former);
    return object;
}

@end
