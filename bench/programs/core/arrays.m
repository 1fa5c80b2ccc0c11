#include "rows.h"

SIZED(array_append, 500000) {
    NSArray *items = words(size, ASCII);
    time_whole(size, ^{
        NSMutableArray *array = [NSMutableArray array];
        for (id item in items) [array addObject:item];
        return (long)array.count;
    });
}

SINGLE(array_literal, 100000) {
    id name = word(1, ASCII), path = word(5, ASCII), owner = [NSObject new];
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) sum += (long)@[ name, path, owner, @(i) ].count;
        return sum;
    });
}

SIZED(array_copy, 500000) {
    NSArray *array = words(size, ASCII);
    time_whole(size, ^{
        NSArray *snapshot = [array copy];
        NSMutableArray *draft = [snapshot mutableCopy];
        return (long)(snapshot.count + draft.count);
    });
}

SIZED(array_index, 1000000) {
    NSArray *array = [plain_objects(size) copy];
    id last = array.lastObject;
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) sum += array[i] != last;
        return sum;
    });
}

SIZED(array_enumerate, 10000000) {
    NSArray *array = [plain_objects(size) copy];
    id last = array.lastObject;
    time_whole(size, ^{
        long sum = 0;
        for (id item in array) sum += item != last;
        return sum;
    });
}

SIZED(array_block, 3000000) {
    NSArray *array = [plain_objects(size) copy];
    id last = array.lastObject;
    time_whole(size, ^{
        __block long sum = 0;
        [array enumerateObjectsUsingBlock:^(id item, NSUInteger index, BOOL *stop) {
            sum += (long)index;
            *stop = item == last;
        }];
        return sum;
    });
}

SIZED(array_search, 1000000) {
    NSArray *array = words(size, ASCII);
    NSString *last = word(size - 1, ASCII);
    time_whole(size, ^{
        return (long)[array indexOfObject:last];
    });
}

SIZED(array_sort, 150000) {
    NSArray *array = make_shuffled(size, size, ^(long index) {
        return identifier(index);
    });
    time_whole(size, ^{
        NSArray<NSNumber *> *sorted =
            [array sortedArrayUsingComparator:^(NSNumber *first, NSNumber *second) {
                return [first compare:second];
            }];
        return sorted[size / 2].longValue;
    });
}

// An operation takes from the front and adds at the back. Moving the rest each time would take
// minutes for a whole turn of a long queue, so that gets 200 operations.
SIZED(array_queue, 300000) {
    NSMutableArray *queue = [identifiers(size) mutableCopy];
    if (size > 1000) limit_budget(200);
    time_slices(10, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) {
            NSNumber *first = queue.firstObject;
            [queue removeObjectAtIndex:0];
            [queue addObject:first];
            sum += first.longValue;
        }
        return sum;
    });
}

// The layout of a description is not specified, so the checksum ignores it.
SIZED(array_description, 50000) {
    NSArray *array = words(size, ASCII);
    time_whole(size, ^{
        return (long)(array.description.length > 5 * array.count);
    });
}

SIZED(pointer_array, 300000) {
    NSArray *items = plain_objects(size);
    time_whole(size, ^{
        NSPointerArray *array = [NSPointerArray strongObjectsPointerArray];
        for (id item in items) [array addPointer:(__bridge void *)item];
        long sum = 0;
        for (long i = 0; i < size; i++) sum += [array pointerAtIndex:i] != NULL;
        return sum;
    });
}
