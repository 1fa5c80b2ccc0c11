#import "Heap.h"
#import "List.h"

@implementation Heap {
    List<id<Ordered>> *_elements;
}

- (instancetype)init {
    if ((self = [super init])) _elements = [List list];
    return self;
}

- (void)add:(id<Ordered>)element {
    size_t hole = _elements.count;
    [_elements add:element];
    while (hole > 0) {
        size_t above = (hole - 1) / 2;
        id<Ordered> parent = _elements[above];
        if (![element precedes:parent]) break;
        _elements[hole] = parent;
        hole = above;
    }
    _elements[hole] = element;
}

- (id<Ordered>)removeFirst {
    if (_elements.count == 0) return nil;
    id<Ordered> first = _elements[0];
    id<Ordered> last = [_elements removeLast];
    size_t count = _elements.count, hole = 0;
    if (count == 0) return first;
    for (size_t below = 1; below < count; below = 2 * hole + 1) {
        if (below + 1 < count && [_elements[below + 1] precedes:_elements[below]]) below++;
        id<Ordered> child = _elements[below];
        if (![child precedes:last]) break;
        _elements[hole] = child;
        hole = below;
    }
    _elements[hole] = last;
    return first;
}
@end
