// The workloads of collected.c, step for step, with objects and messages. It builds under ARC and
// with --gc. Usage: workloads trees|threads|churn|latency.
#include "../clock.h"
#include "../root.h"
#include "check.h"
#include <pthread.h>
#include <string.h>

@interface Node : Root
- (instancetype)initWithDepth:(int)depth value:(long)value;
- (long)sum;
@end

@implementation Node {
    Node *_left, *_right;
    long _value;
}
- (instancetype)initWithDepth:(int)depth value:(long)value {
    if (!(self = [super init])) return nil;
    _value = value;
    if (depth > 0) {
        _left = [[Node alloc] initWithDepth:depth - 1 value:value];
        _right = [[Node alloc] initWithDepth:depth - 1 value:value];
    }
    return self;
}
- (long)sum {
    return _value + [_left sum] + [_right sum];
}
@end

// As in Foundation's strings, the characters follow the ivars.
@interface Text : Root
+ (instancetype)newWithLength:(size_t)length of:(char)character;
- (char)first;
@end

@implementation Text
+ (instancetype)newWithLength:(size_t)length of:(char)character {
    Text *text = class_createInstance(self, length);
    memset(object_getIndexedIvars(text), character, length);
    return text;
}
- (char)first {
    return *(char *)object_getIndexedIvars(self);
}
@end

typedef struct {
    Node *node;
    Text *text;
} Slot;

// A table lasts until the program ends, so it has no -dealloc.
@interface Table : Root
+ (instancetype)newWithCount:(long)count;
- (void)replaceAny;
@end

@implementation Table {
    Slot *_slots;
    long _count;
    unsigned long _random;
}
+ (instancetype)newWithCount:(long)count {
    Table *table = class_createInstance(self, count * sizeof(Slot));
    table->_slots = object_getIndexedIvars(table);
    table->_count = count;
    table->_random = 1;
    for (long i = 0; i < count; i++) [table replace:i];
    return table;
}
- (long)randomBelow:(long)limit {
    _random = _random * 6364136223846793005UL + 1442695040888963407UL;
    return (long)((_random >> 33) % limit);
}
// Replaces one old entry with young data, and makes some short-lived garbage.
- (void)replace:(long)index {
    size_t length = 8 + [self randomBelow:200];
    Slot *slot = &_slots[index];
    CHECK(!slot->node || ([slot->node sum] == 7 * index && [slot->text first] == (char)index));
    slot->node = [[Node alloc] initWithDepth:2 value:index];
    slot->text = [Text newWithLength:length of:(char)index];
    CHECK([[[Node alloc] initWithDepth:4 value:1] sum] == 31);
}
- (void)replaceAny {
    [self replace:[self randomBelow:_count]];
}
@end

static Table *table;

// Short-lived trees of several sizes beside one that lives throughout.
static void *trees(void *unused) {
    Node *lasting = [[Node alloc] initWithDepth:19 value:1];
    for (int depth = 4; depth <= 16; depth += 4)
        for (long i = 0; i < 1L << (23 - depth); i++)
            CHECK([[[Node alloc] initWithDepth:depth value:1] sum] == (2L << depth) - 1);
    CHECK([lasting sum] == (2L << 19) - 1);
    return unused;
}

static void threads(void) {
    pthread_t second;
    CHECK(pthread_create(&second, NULL, trees, NULL) == 0);
    trees(NULL);
    pthread_join(second, NULL);
}

static void churn(void) {
    enum { ENTRIES = 200000 };
    table = [Table newWithCount:ENTRIES];
    for (long i = 0; i < 10L * ENTRIES; i++) [table replaceAny];
}

static void latency(void) {
    enum { ENTRIES = 1000000 };
    table = [Table newWithCount:ENTRIES];
    long long longest = 0, before = nanoseconds(CLOCK_MONOTONIC);
    for (long i = 0; i < 3L * ENTRIES; i++) {
        [table replaceAny];
        long long after = nanoseconds(CLOCK_MONOTONIC);
        if (after - before > longest) longest = after - before;
        before = after;
    }
    printf("longest_ms %.3f\n", (double)longest / 1e6);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    long long start = nanoseconds(CLOCK_MONOTONIC);
    if (strcmp(argv[1], "trees") == 0)
        trees(NULL);
    else if (strcmp(argv[1], "threads") == 0)
        threads();
    else if (strcmp(argv[1], "churn") == 0)
        churn();
    else {
        CHECK(strcmp(argv[1], "latency") == 0);
        latency();
    }
    printf("seconds %.3f\n", (double)(nanoseconds(CLOCK_MONOTONIC) - start) / 1e9);
}
