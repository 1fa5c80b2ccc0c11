#import "List.h"
#import "Check.h"

@implementation List {
    __strong id *_elements;
    size_t _capacity;
}

+ (instancetype)list {
    return [[self alloc] init];
}

- (void)dealloc {
    // ARC does not release what a C array holds.
    for (size_t i = 0; i < _count; i++) _elements[i] = nil;
    free((void *)_elements);
}

- (id)objectAtIndexedSubscript:(size_t)index {
    check(index < _count, "read past the end of a list");
    return _elements[index];
}

- (void)setObject:(id)element atIndexedSubscript:(size_t)index {
    check(index < _count, "write past the end of a list");
    _elements[index] = element;
}

- (void)grow {
    size_t capacity = _capacity ? _capacity * 2 : 4;
    void *storage = realloc((void *)_elements, capacity * sizeof(id));
    if (!storage) fail("out of memory");
    // A strong store releases the slot's old value, so new slots must hold nil.
    for (size_t i = _capacity; i < capacity; i++) ((void **)storage)[i] = NULL;
    _elements = (__strong id *)storage;
    _capacity = capacity;
}

- (void)add:(id)element {
    if (_count == _capacity) [self grow];
    _elements[_count++] = element;
}

- (id)removeLast {
    check(_count > 0, "removal from an empty list");
    id last = _elements[--_count];
    _elements[_count] = nil;
    return last;
}

- (void)each:(void (^)(id))action {
    for (size_t i = 0; i < _count; i++) action(_elements[i]);
}

- (List *)filter:(BOOL (^)(id))test {
    List *kept = [List list];
    for (size_t i = 0; i < _count; i++)
        if (test(_elements[i])) [kept add:_elements[i]];
    return kept;
}

- (List *)map:(id (^)(id))transform {
    List *results = [List list];
    for (size_t i = 0; i < _count; i++) [results add:transform(_elements[i])];
    return results;
}
@end
