// The heap and the threads change while the cycle collector makes its plan and carries it out.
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
    CHECK(autumn_collect_cycles() == 1 && deallocations == 2 && !objc_loadWeak(&slot));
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

@interface Mover : NSObject
@end

// It takes a reference out of the other cycle, so every count is as the plan has it.
@implementation Mover
- (void)dealloc {
    id first = objc_getAssociatedObject(self, &loaded);
    loaded = [tied_to(first) retain];
    tie(first, nil);
    [super dealloc];
}
@end

__attribute__((noinline)) static void leak_mover(void) {
    @autoreleasepool {
        leak_pair();
        Mover *mover = [[Mover new] autorelease];
        tie(mover, mover);
        objc_setAssociatedObject(mover, &loaded, objc_loadWeak(&slot), OBJC_ASSOCIATION_RETAIN);
    }
}

static void dealloc_moves_a_reference(void) {
    leak_mover();
    CHECK(autumn_collect_cycles() == 1 && deallocations == 0 && tied_to(loaded));
}

static id postponed, successor;

@interface Dawdler : NSObject
@end

// As when it must be deallocated on a certain thread.
@implementation Dawdler
- (void)dealloc {
    if (!postponed) return (void)(postponed = self);
    [super dealloc];
}
@end

@interface Finisher : NSObject
@end

@implementation Finisher
- (void)dealloc {
    CHECK(postponed);
    [postponed dealloc];
    successor = [NSObject new];
    [super dealloc];
}
@end

__attribute__((noinline)) static void leak_dawdler(void) {
    @autoreleasepool {
        id dawdler = [[Dawdler new] autorelease], finisher = [[Finisher new] autorelease];
        tie(dawdler, dawdler);
        tie(finisher, finisher);
        objc_setAssociatedObject(dawdler, &loaded, finisher, OBJC_ASSOCIATION_ASSIGN);
    }
}

// Its memory must not pass to another object while the plan has its address.
static void dealloc_finishes_late(void) {
    leak_dawdler();
    CHECK(autumn_collect_cycles() == 2 && successor != postponed);
}

static void *volatile handed_over;
static sem_t may_end, is_held;
static pthread_t brief_thread;

static void *hold_for_ever(void *unused) {
    void *volatile word = (void *)~(uintptr_t)handed_over;
    sem_post(&is_held);
    while (word) pause();
    return unused;
}

static void *start_successor(void *unused) {
    pthread_t next;
    sem_wait(&may_end);
    CHECK(pthread_create(&next, NULL, hold_for_ever, NULL) == 0);
    return unused;
}

static void replace_thread(const char *point) {
    if (strcmp(point, "freeze: has listed threads") != 0) return;
    autumn_test_probe = NULL;
    sem_post(&may_end);
    sem_wait(&is_held);
    pthread_join(brief_thread, NULL);
    usleep(1000);
}

__attribute__((noinline)) static void leak_and_disguise(void) {
    @autoreleasepool {
        leak_pair();
        handed_over = (void *)~(uintptr_t)objc_loadWeak(&slot);
    }
}

// The one that was listed has ended, and another has started.
static void threads_change_during_listing(void) {
    sem_init(&may_end, 0, 0);
    sem_init(&is_held, 0, 0);
    CHECK(pthread_create(&brief_thread, NULL, start_successor, NULL) == 0);
    leak_and_disguise();
    autumn_test_probe = replace_thread;
    CHECK(autumn_collect_cycles() == 0 && deallocations == 0);
}

// With another malloc, stale words keep these cycles, so only what must stay can be checked.
int main(void) {
#ifdef __GLIBC__
    CHECK(run_in_child(nobody_loads).status == 0);
    CHECK(run_in_child(dealloc_finishes_late).status == 0);
    check_safeguard("note weak loads", another_thread_loads);
    check_safeguard("watch the owner's weak loads", the_owner_loads);
    check_safeguard("spare what is kept", dealloc_keeps_a_holder);
    check_safeguard("spare what has changed", dealloc_moves_a_reference);
    check_safeguard("count the threads", threads_change_during_listing);
#else
    CHECK(run_in_child(another_thread_loads).status == 0);
    CHECK(run_in_child(the_owner_loads).status == 0);
    CHECK(run_in_child(threads_change_during_listing).status == 0);
#endif
}
