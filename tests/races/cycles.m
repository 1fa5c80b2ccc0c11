// Weak loads meet the cycle collector, between its plan and its first step.
#include "race.h"

#include <autumn/inspect.h>
#include <objc/runtime.h>

static id slot, loaded;
static char key;

static void tie(id holder, id held) {
    objc_setAssociatedObject(holder, &key, held, OBJC_ASSOCIATION_RETAIN);
}

static id tied_to(id holder) {
    @autoreleasepool {
        return objc_getAssociatedObject(holder, &key);
    }
}

__attribute__((noinline)) static void leak_pair(void) {
    Subject *first = [Subject new], *second = [Subject new];
    tie(first, second);
    tie(second, first);
    objc_initWeak(&slot, first);
    [first release];
    [second release];
}

// The loaded object's count is back as it was, but the program has the other by then.
static void load_and_move_on(void) {
    id first = objc_loadWeakRetained(&slot);
    loaded = tied_to(first);
    [first release];
}

static void check_whole(void) {
    CHECK(deallocations == 0 && tied_to(tied_to(loaded)) == loaded && objc_loadWeak(&slot));
}

static void another_thread_loads(void) {
    CHECK(race(
        "cycles: has a plan",
        ^{
            leak_pair(); // Or the other thread could inherit a pointer in a register.
            autumn_collect_cycles();
        },
        ^{
            load_and_move_on();
        }));
    check_whole();
}

static void load_at_plan(const char *point) {
    if (strcmp(point, "cycles: has a plan") == 0) load_and_move_on();
}

// It has the fast path, which takes no lock.
static void the_owner_loads(void) {
    leak_pair();
    autumn_test_probe = load_at_plan;
    autumn_collect_cycles();
    check_whole();
}

static void nobody_loads(void) {
    leak_pair();
    CHECK(autumn_collect_cycles() == 2 && deallocations == 2 && !objc_loadWeak(&slot));
}

@interface Giver : NSObject
@end

@implementation Giver
- (void)dealloc {
    loaded = [objc_getAssociatedObject(self, &loaded) retain];
    [super dealloc];
}
@end

__attribute__((noinline)) static void leak_giver(void) {
    @autoreleasepool {
        leak_pair();
        Giver *giver = [[Giver new] autorelease];
        NSArray *gift = [NSArray arrayWithObject:objc_loadWeak(&slot)];
        tie(giver, giver);
        objc_setAssociatedObject(giver, &loaded, gift, OBJC_ASSOCIATION_RETAIN);
    }
}

// The pair's own counts are as the plan has them. Only the array's shows that it is in use.
static void dealloc_keeps_a_holder(void) {
    leak_giver();
    CHECK(autumn_collect_cycles() == 1 && deallocations == 0 && tied_to([loaded lastObject]));
}

int main(void) {
    CHECK(run_in_child(nobody_loads).status == 0);
    check_safeguard("note weak loads", another_thread_loads);
    check_safeguard("watch the owner's weak loads", the_owner_loads);
    check_safeguard("spare what is kept", dealloc_keeps_a_holder);
}
