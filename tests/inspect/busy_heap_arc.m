// Field scenario 45: snapshots and collections while threads change weak tables and free objects,
// among proxies and tagged pointers. Nothing crashes, and no count or lifetime changes.
#include "cycles.h"
#include "threading.h"

#include <objc/objc-arc.h>
#include <objc/runtime.h>

static _Atomic long messages, made, turns, last_turn;
static _Atomic bool is_over;
static __weak Link *shared[64];

@interface Stranger : NSProxy
@end

@implementation Stranger
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    messages++;
    return [NSMethodSignature signatureWithObjCTypes:"v@:"];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
}
@end

static Link *counted_pair(void) {
    Link *link = new_pair();
    link.number = ((Link *)link.next).number = 1;
    made += 2;
    return link;
}

// A cycle that is loaded from a weak reference is live again, and must be whole.
static void take_turn(NSMapTable *table, NSMutableArray *recent, unsigned *seed) {
    Link *link = counted_pair(), *found = rand_r(seed) % 8 ? nil : shared[rand_r(seed) % 64];
    CHECK(!found || (found.number == 1 && [found.next next] == found));
    if (rand_r(seed) % 16 == 0) shared[rand_r(seed) % 64] = counted_pair();
    link.other = @[
        @1, @2.5, @"tiny", [Stranger alloc], [NSMutableData dataWithLength:rand_r(seed) % 3000]
    ];
    for (uintptr_t key = 1; key < 6; key++)
        objc_setAssociatedObject(link, (void *)key, link.other, OBJC_ASSOCIATION_RETAIN);
    [table setObject:link.next forKey:link];
    [recent addObject:found ? @[ link, found ] : @[ link ]];
    if (recent.count < 100) return;
    for (NSArray *each in recent) {
        CHECK([each.lastObject number] == 1 && [[each.lastObject next] next] == each.lastObject);
        if (rand_r(seed) % 8) [each[0] setNext:nil];
    }
    [recent removeAllObjects];
    if (rand_r(seed) % 4 == 0) [table removeAllObjects];
}

static void *churn(void *first_seed) {
    unsigned seed = (uintptr_t)first_seed;
    @autoreleasepool {
        NSMapTable *table = [NSMapTable weakToWeakObjectsMapTable];
        NSMutableArray *recent = [NSMutableArray array];
        for (int i = 0; i < 2000 && !is_over; i++, turns++) {
            while (turns >= last_turn && !is_over) usleep(100);
            @autoreleasepool {
                take_turn(table, recent, &seed);
            }
        }
    }
    return NULL;
}

// Threads start and end all the time too.
static void *keep_churning(void *first_seed) {
    for (char *seed = first_seed; !is_over; seed += 2) join_thread(start_thread(churn, seed));
    return NULL;
}

// Without a limit they would make garbage faster than it is collected.
static void set_threads_going(void) {
    long before = turns;
    last_turn = before + 1500;
    while (turns < before + 100) sched_yield();
}

int main(void) {
    char path[] = "/tmp/busy_heap-XXXXXX";
    close(mkstemp(path));
    NSArray *still;
    @autoreleasepool {
        still = @[
            [NSObject new], [Stranger alloc], [NSMutableString stringWithString:@"a long text"]
        ];
        counted_pair();
    }
    size_t count = object_getRetainCount_np(still), freed = 0;
    pthread_t threads[] = {start_thread(keep_churning, (void *)1),
                           start_thread(keep_churning, (void *)2)};
    for (long round = 0; round < scaled(15, 1500); round++) {
        set_threads_going();
        CHECK(autumn_snapshot(path, AUTUMN_SNAPSHOT_STRINGS));
        set_threads_going();
        freed += autumn_collect_cycles();
    }
    is_over = true;
    for (int i = 0; i < 2; i++) join_thread(threads[i]);
    unlink(path);
    CHECK(freed > 0 && object_getRetainCount_np(still) == count && !messages);
    autumn_collect_cycles();
    // A stale word in malloc memory may keep a few.
    fprintf(stderr, "%ld made, %ld deallocated\n", made, deallocations);
    CHECK(deallocations <= made && deallocations >= made - made / 100);
}
