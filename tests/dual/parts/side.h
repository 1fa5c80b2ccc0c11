// What a host and its library each have a copy of, in any mode: a class, and a list that keeps the
// objects of either. The includer defines Item as a name for the class.
#import <Foundation/Foundation.h>

#include "collect.h"
#include "part.h"

#include <stdatomic.h>

#if __has_feature(objc_arc)
#define AUTORELEASED(object) (object)
#else
#define AUTORELEASED(object) [(object) autorelease]
#endif

typedef struct {
    atomic_int deallocated, finalized;
} Endings;

struct Side {
    id (*make)(int number);
    void (*keep)(id item);
    id (*first_kept)(void);
    void (*drop_all)(void);
    Endings *endings;
};

static Endings endings;
static int loads;
static bool was_collected_in_load;

@interface Item : NSObject
@property int number;
@property(retain) id next;
@end

@implementation Item
+ (void)load {
    loads++;
    was_collected_in_load = objc_collectingEnabled();
}

- (void)dealloc {
    endings.deallocated++;
#if !__has_feature(objc_arc)
    [_next release];
    [super dealloc];
#endif
}

- (void)finalize {
    endings.finalized++;
}

// Not through the setter, so that the store and the counts are this image's own code.
- (void)push:(Item *)item {
    item.next = _next;
#if __has_feature(objc_arc)
    _next = item;
#else
    [_next release];
    _next = [item retain];
#endif
}
@end

static Item *head;

static id make(int number) {
    Item *item = AUTORELEASED([Item new]);
    item.number = number;
    return item;
}

static void keep(id item) {
    if (!head) head = [Item new];
    [head push:item];
}

static id first_kept(void) { return head.next; }

static void drop_all(void) {
    for (Item *item; (item = head.next);) {
        head.next = item.next;
        item.next = nil;
    }
}

static const Side own_side = {make, keep, first_kept, drop_all, &endings};

enum { ITEMS = 60 };

// The collections make the keeper old while it is given young items.
static NOINLINE void hand_over(const Side *maker, const Side *keeper) {
    for (int number = 0; number < ITEMS; number++) {
        @autoreleasepool {
            keeper->keep(maker->make(number));
        }
        if (number % 20 == 0) autumn_gc_collect(AUTUMN_GC_FULL);
    }
}

static NOINLINE void check_and_drop(const Side *keeper) {
    @autoreleasepool {
        int number = ITEMS;
        for (Item *item = keeper->first_kept(); item; item = item.next)
            CHECK(item.number == --number);
        CHECK(number == 0);
        keeper->drop_all();
    }
}

// The maker's objects live while the keeper has them, and then end as the mode says.
static void check_handing_over(const Side *maker, const Side *keeper, bool is_collected) {
    Endings *seen = maker->endings;
    autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE);
    seen->deallocated = seen->finalized = 0;
    hand_over(maker, keeper);
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    if (is_collected) collect_and_overwrite();
    // A stale word may have kept an item of an earlier round until now.
    CHECK(seen->deallocated == 0 && seen->finalized < 5);

    check_and_drop(keeper);
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE);
    if (is_collected)
        CHECK(seen->deallocated == 0 && seen->finalized > ITEMS - 5);
    else
        CHECK(seen->deallocated == ITEMS && seen->finalized == 0);
}
