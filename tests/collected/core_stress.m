// Threads change the core's containers at random while collections run, and check all they read.
// AUTUMN_SEED chooses the operations. Run it with AUTO_DIRTY_ALL_DELETED=1 too.
#import <Foundation/Foundation.h>

#include "check.h"
#include "threading.h"

#include <autumn/gc.h>
#include <objc/objc-auto.h>
#include <stdatomic.h>

enum { THREADS = 3, PLACES = 96, NUMBERS = 4 * PLACES, MOST_LISTED = 200 };

static _Thread_local uint64_t random_state;

static long below(size_t limit) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (long)((random_state >> 33) % limit);
}

// Items with one number are equal. The seal shows a block that was freed or used again.
@interface Item : NSObject <NSCopying> {
  @public
    long number;
    uintptr_t seal;
    Item *key;    // In a value, which must not keep the key alive.
    long *detail; // Only this item reaches it.
}
@end

static Item *new_item(long number, Item *key) {
    Item *item = [Item new];
    item->number = number;
    item->seal = ~(uintptr_t)item ^ number;
    item->key = key;
    item->detail = autumn_gc_allocate_unscanned(sizeof(long));
    *item->detail = ~number;
    return item;
}

static long number_of(Item *item) {
    CHECK(item && item->seal == (~(uintptr_t)item ^ item->number));
    CHECK(*item->detail == ~item->number);
    return item->number;
}

static Item *new_value(Item *key) { return new_item(number_of(key), below(2) ? key : nil); }

static void check_value(Item *value, long number) {
    CHECK(number_of(value) == number);
    CHECK(!value->key || number_of(value->key) == number);
}

typedef struct {
    Item *first, *second;
} Two; // In registers.

typedef struct {
    Item *items[4];
} Four; // In memory.

@implementation Item

- (NSUInteger)hash {
    return number_of(self) / 2;
}

- (BOOL)isEqual:(id)other {
    return number_of(self) == number_of(other);
}

- (NSComparisonResult)compare:(Item *)other {
    if (!below(500)) autumn_gc_collect(AUTUMN_GC_LOCAL);
    long difference = number_of(self) - number_of(other);
    return (difference > 0) - (difference < 0);
}

- (id)copyWithZone:(NSZone *)zone {
    return new_item(number_of(self), nil);
}

- (Two)twoWith:(Item *)other {
    if (!below(20)) autumn_gc_collect(AUTUMN_GC_LOCAL);
    return (Two){new_value(self), new_value(other)};
}

- (Four)fourFrom:(Four)given {
    if (!below(20)) autumn_gc_collect(AUTUMN_GC_LOCAL);
    for (int i = 0; i < 4; i++) given.items[i] = new_value(given.items[i]);
    return given;
}

@end

static NSLock *lock;
// All under the lock. No two of `held` are equal, and each is in every weak table.
static Item *held[PLACES], *held_values[PLACES];
static NSMapTable *weak_keys, *weak_values, *weak_both;
static NSHashTable *weak_set;
static NSPointerArray *weak_list;
static NSMutableArray *list;
static NSMutableDictionary *dictionary;
static NSInvocation *last_invocation;

#define LOCKED for (bool once = ([lock lock], true); once; once = false, [lock unlock])

@interface Relay : NSProxy {
  @public
    Item *target;
}
@end

@implementation Relay

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:target];
    if (invocation.selector != @selector(twoWith:) || below(4)) return;
    NSInvocation *copy = [NSInvocation invocationWithMethodSignature:invocation.methodSignature];
    Item *argument;
    [invocation getArgument:&argument atIndex:2];
    [copy setArgument:&argument atIndex:2];
    copy.target = target, copy.selector = invocation.selector;
    LOCKED last_invocation = copy;
}

@end

static void remove_everywhere(Item *key) {
    for (NSMapTable *table in @[ weak_keys, weak_values, weak_both ])
        [table removeObjectForKey:key];
    [weak_set removeObject:key];
}

// The former key is left to die in the tables.
static void replace_key(size_t place) {
    Item *key = new_item((long)place + PLACES * below(NUMBERS / PLACES), nil),
         *value = new_value(key);
    remove_everywhere(key);
    [weak_keys setObject:new_value(key) forKey:key];
    [weak_values setObject:value forKey:[key copy]];
    [weak_both setObject:value forKey:key];
    [weak_set addObject:key];
    [weak_list replacePointerAtIndex:place withPointer:key];
    held[place] = key, held_values[place] = value;
}

static void check_place(size_t place) {
    long number = number_of(held[place]);
    Item *equal = new_item(number, nil);
    check_value([weak_keys objectForKey:equal], number);
    check_value(held_values[place], number);
    CHECK([weak_values objectForKey:equal] == held_values[place]);
    CHECK([weak_both objectForKey:equal] == held_values[place]);
    CHECK([weak_set member:equal] == held[place]);
    CHECK([weak_list pointerAtIndex:place] == held[place]);
}

// The key may be alive, dying or dead.
static void touch_any_key(void) {
    Item *equal = new_item(below(NUMBERS), nil), *value = [weak_keys objectForKey:equal];
    if (value) check_value(value, equal->number);
    if (below(2)) [weak_keys setObject:new_item(equal->number, nil) forKey:equal];
    if (value) dictionary[equal] = new_item(equal->number, nil), check_value(value, equal->number);
}

// Each key is alive only by way of the value before it.
static void check_chain(void) {
    enum { LINKS = 20 };
    NSMapTable *table = [NSMapTable weakToStrongObjectsMapTable];
    Item *key = new_item(LINKS, nil);
    for (long i = LINKS; i--;) {
        Item *earlier = new_item(i, nil);
        [table setObject:key forKey:earlier];
        key = earlier;
    }
    objc_clear_stack(0);
    if (!below(4)) autumn_gc_collect(below(2) ? AUTUMN_GC_YOUNG : AUTUMN_GC_FULL);
    for (long i = 1; i <= LINKS; i++) CHECK(number_of(key = [table objectForKey:key]) == i);
}

static void check_table(NSMapTable *table) {
    size_t most = table.count, seen = 0;
    for (Item *key in table) {
        Item *value = [table objectForKey:key];
        if (value || table == weak_keys) check_value(value, number_of(key));
        seen++;
    }
    CHECK(PLACES <= seen && seen <= most);
    for (Item *value in [table objectEnumerator]) check_value(value, value->number);
}

static void check_sorted(NSArray *array, size_t count, long sum) {
    long last = 0;
    for (Item *item in array) CHECK(last <= number_of(item)), sum -= last = item->number;
    CHECK(array.count == count && sum == 0);
}

static void sort(NSMutableArray *array) {
    long sum = 0;
    size_t count = array.count;
    for (Item *item in array) sum += number_of(item);
    check_sorted([array sortedArrayUsingSelector:@selector(compare:)], count, sum);
    [array sortUsingComparator:^(Item *first, Item *second) {
        return [first compare:second];
    }];
    check_sorted(array, count, sum);
}

static void change_list(void) {
    [list insertObject:new_item(below(NUMBERS), nil) atIndex:below(list.count + 1)];
    [list exchangeObjectAtIndex:below(list.count) withObjectAtIndex:below(list.count)];
    number_of(list[below(list.count)]);
    if (list.count == MOST_LISTED)
        [list removeObjectsInRange:NSMakeRange(below(MOST_LISTED / 4), below(MOST_LISTED / 2) + 1)];
}

static void change_dictionary(void) {
    Item *key = new_item(below(NUMBERS), nil), *value = dictionary[key];
    dictionary[key] = below(2) ? new_value(key) : nil;
    if (value) check_value(value, key->number);
    if (below(100)) return;
    dictionary = [dictionary mutableCopy];
    for (Item *each in dictionary) check_value(dictionary[each], number_of(each));
}

static void forward(void) {
    Relay *relay = [Relay alloc];
    relay->target = new_item(1, nil);
    Two two = [(Item *)relay twoWith:new_item(2, nil)];
    Four four = [(Item *)relay
        fourFrom:(Four){{two.first, two.second, new_item(3, nil), new_item(4, nil)}}];
    for (int i = 0; i < 4; i++) check_value(four.items[i], i + 1);
    NSInvocation *others = nil;
    LOCKED others = last_invocation, last_invocation = nil;
    if (!others) return;
    [others invoke];
    [others getReturnValue:&two];
    check_value(two.first, 1), check_value(two.second, 2);
}

static void do_something_rare(void) {
    NSMutableArray *own = nil;
    switch (below(6)) {
    case 0: LOCKED check_table(weak_keys), check_table(weak_values), check_table(weak_both); break;
    case 1: LOCKED weak_keys = [weak_keys copy], weak_set = [weak_set copy]; break;
    case 2: LOCKED sort(list); break;
    case 3: check_chain(); break;
    default:
        LOCKED own = [weak_set.allObjects mutableCopy];
        for (size_t i = below(50); i--;) [own addObject:new_item(below(NUMBERS), nil)];
        sort(own);
    }
}

static void *work(void *seed) {
    random_state = (uintptr_t)seed;
    for (long step = scaled(120000, 3000000); step--;) {
        switch (below(200) ? below(7) : 7) {
        case 0: LOCKED replace_key(below(PLACES)); break;
        case 1: LOCKED check_place(below(PLACES)); break;
        case 2: LOCKED touch_any_key(); break;
        case 3: LOCKED change_list(); break;
        case 4: LOCKED change_dictionary(); break;
        case 5: forward(); break;
        case 6: {
            size_t place = below(PLACES);
            LOCKED [weak_keys setObject:new_value(held[place]) forKey:held[place]];
            break;
        }
        default: do_something_rare();
        }
    }
    return NULL;
}

static atomic_bool is_done;

static void *collect(void *seed) {
    random_state = (uintptr_t)seed;
    while (!is_done) autumn_gc_collect(below(3) ? AUTUMN_GC_YOUNG : AUTUMN_GC_FULL);
    return NULL;
}

// Once the garbage has gone, a count is what an enumeration finds.
static void check_counts(void) {
    dictionary = nil;
    autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE);
    autumn_gc_disable();
    enum { STRAYS = 16 };
    for (NSMapTable *table in @[ weak_keys, weak_values, weak_both ]) {
        CHECK(table.count == table.keyEnumerator.allObjects.count);
        CHECK(table.count <= PLACES + STRAYS);
    }
    CHECK(weak_set.count == weak_set.allObjects.count && weak_set.count <= PLACES + STRAYS);
}

int main(void) {
    uintptr_t seed = random_state = strtoul(getenv("AUTUMN_SEED") ?: "1", NULL, 0);
    lock = [NSLock new], list = [NSMutableArray new], dictionary = [NSMutableDictionary new];
    weak_keys = [NSMapTable weakToStrongObjectsMapTable];
    weak_values = [NSMapTable strongToWeakObjectsMapTable];
    weak_both = [NSMapTable weakToWeakObjectsMapTable];
    weak_set = [NSHashTable weakObjectsHashTable];
    weak_list = [NSPointerArray weakObjectsPointerArray];
    weak_list.count = PLACES;
    for (size_t place = 0; place < PLACES; place++) replace_key(place);

    pthread_t workers[THREADS], collector = start_thread(collect, (void *)seed);
    for (size_t i = 0; i < THREADS; i++)
        workers[i] = start_thread(work, (void *)(seed * THREADS + i));
    for (size_t i = 0; i < THREADS; i++) join_thread(workers[i]);
    is_done = true;
    join_thread(collector);
    for (size_t place = 0; place < PLACES; place++) check_place(place);
    check_counts();
}
