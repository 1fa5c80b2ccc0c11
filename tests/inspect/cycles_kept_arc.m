// A cycle stays while anything might be using it, and goes once that has let go.
#include "cycles.h"
#include "threading.h"

#include <autumn/foundation.h>
#include <objc/runtime.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

static void *volatile global;
static _Thread_local void *volatile thread_local_word;
static Link *strongly;

static void check_kept_by(void *volatile *word, size_t offset) {
    apart(^{
        *word = (char *)(__bridge void *)new_pair() + offset;
    });
    CHECK(links_collected() == 0);
    *word = NULL;
    CHECK(links_collected() == 2);
}

static void unknown_words(void) {
    enum { LARGE = 4 << 20 };
    void *volatile on_stack;
    check_kept_by(&on_stack, 0);
    check_kept_by(&global, 0);
    check_kept_by(&global, 17);
    check_kept_by(&thread_local_word, 0);
    void **small = calloc(4, sizeof *small), **large = calloc(1, LARGE);
    check_kept_by(&small[2], 0);
    check_kept_by(&large[LARGE / sizeof *large - 1], 0);
    void **mapped = mmap(NULL, (size_t)1 << 32, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    check_kept_by(&mapped[1 << 27], 0);
    munmap(mapped, (size_t)1 << 32);
    free((void *)small);
    free((void *)large);
}

// It is in no cycle, but nothing else owns it.
static void word_leads_to_a_part(void) {
    apart(^{
        Link *part = new_pair().other = [Link new];
        part.other = @[ [Link new] ];
        global = (__bridge void *)[part.other lastObject];
    });
    CHECK(links_collected() == 0);
    global = NULL;
    CHECK(links_collected() == 4);
}

static void word_leads_to_a_buffer(void) {
    apart(^{
        NSMutableArray *list = new_pair().other = [NSMutableArray array];
        for (int i = 0; i < 100; i++) [list addObject:@(i)];
        NSFastEnumerationState state = {0};
        __unsafe_unretained id spare[1];
        [list countByEnumeratingWithState:&state objects:spare count:1];
        global = state.itemsPtr == spare ? (__bridge void *)list : (void *)state.itemsPtr;
    });
    CHECK(links_collected() == 0);
    global = NULL;
    CHECK(links_collected() == 2);
}

@interface Cupboard : Link {
  @public
    void *byHand;
}
@end

@implementation Cupboard
- (void)dealloc {
    (void)(__bridge_transfer id)byHand;
}
@end

static void *leak_cupboard(void) {
    Cupboard *cupboard = new_pair().other = [Cupboard new];
    return cupboard->byHand = (__bridge_retained void *)[Link new];
}

static void word_leads_to_a_part_counted_by_hand(void) {
    apart(^{
        global = leak_cupboard();
    });
    CHECK(links_collected() == 0);
    global = NULL;
    CHECK(links_collected() == 4);
    // The pointer may also be in other garbage, whose -dealloc could use it.
    apart(^{
        void *part = leak_cupboard();
        new_pair().unretained = (__bridge id)part;
    });
    CHECK(links_collected() == 2);
    CHECK(links_collected() == 4);
}

@interface Rack : Link {
  @public
    void **slots;
}
@end

@implementation Rack
- (void)dealloc {
    if (!*slots) return;
    (void)(__bridge_transfer id)slots[0];
    free((void *)slots);
}
@end

// Nothing shows whether the block is the garbage's own, as a C++ vector's is, or is shared.
static void word_leads_to_a_malloc_block_with_a_part(void) {
    apart(^{
        Rack *rack = new_pair().other = [Rack new];
        global = (void *)(rack->slots = (void **)calloc(4, sizeof(void *)));
        rack->slots[0] = (__bridge_retained void *)[Link new];
    });
    CHECK(links_collected() == 0);
    global = NULL;
    CHECK(links_collected() == 4);
    // One that holds no object's last reference keeps nothing.
    apart(^{
        Rack *rack = new_pair().other = [Rack new];
        global = (void *)(rack->slots = (void **)calloc(4, sizeof(void *)));
        strongly = [Link new];
        rack->slots[1] = (__bridge void *)(strongly.other = [Link new]);
    });
    CHECK(links_collected() == 3);
    free(global);
    global = NULL;
    strongly = nil;
}

// What outlives the garbage anyway does not keep it.
static void shared_part(void) {
    apart(^{
        new_pair().other = strongly = [Link new];
        global = (__bridge void *)strongly;
        new_pair().other =
            @[ [NSNull null], @YES, @[], @{}, [NSCharacterSet whitespaceCharacterSet] ];
    });
    CHECK(links_collected() == 4);
    strongly = nil;
    global = NULL;
}

// The first cycle stays for its part, and so must the part to which that cycle points.
static void parts_in_a_chain(void) {
    apart(^{
        Link *first = new_pair(), *second = new_pair(), *third = new_pair();
        global = (__bridge void *)(first.other = [Link new]);
        first.unretained = second.other = [Link new];
        third.other = ((Link *)second.next).other = [Link new];
    });
    CHECK(links_collected() == 2);
    global = NULL;
    CHECK(links_collected() == 7);
}

// As when only the kernel has its address.
static void malloc_block_that_nothing_leads_to(void) {
    static volatile uintptr_t disguised;
    apart(^{
        void *volatile *block = calloc(8, sizeof *block);
        block[1] = (__bridge void *)new_pair();
        disguised = ~(uintptr_t)block;
    });
    CHECK(links_collected() == 0);
    apart(^{
        free((void *)~disguised);
    });
    CHECK(links_collected() == 2);
}

// An intrusive list may lead only to a block's last word.
static void pointer_to_last_word(void) {
    apart(^{
        void *volatile *block = malloc(3 * sizeof *block);
        block[0] = block[2] = NULL;
        block[1] = (__bridge void *)new_pair();
        global = (void *)&block[2];
    });
    CHECK(links_collected() == 0);
    free((void **)global - 2);
    global = NULL;
    CHECK(links_collected() == 2);
}

static ucontext_t outer, inner;

static void collect_nothing(void) { CHECK(links_collected() == 0); }

__attribute__((noinline)) static void hold_below(void (*go_inside)(void)) {
    void *volatile word = global;
    global = NULL;
    go_inside();
    CHECK([(__bridge Link *)word next]);
}

static void switch_inside(void) { swapcontext(&outer, &inner); }

static void raise_inside(void) { raise(SIGUSR1); }

__attribute__((noinline)) static void hold_below_local_stack(void (*go_inside)(void)) {
    char stack[256 << 10] = "";
    getcontext(&inner);
    inner.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    inner.uc_link = &outer;
    if (go_inside == switch_inside) makecontext(&inner, collect_nothing, 0);
    if (go_inside == raise_inside) sigaltstack(&inner.uc_stack, NULL);
    hold_below(go_inside);
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    outer = inner = (ucontext_t){0};
}

static void stacks_in_local_arrays(void) {
    sigaction(SIGUSR1,
              &(struct sigaction){.sa_handler = (void *)collect_nothing, .sa_flags = SA_ONSTACK},
              NULL);
    for (int i = 0; i < 2; i++) {
        apart(^{
            global = (__bridge void *)new_pair();
            hold_below_local_stack(i ? switch_inside : raise_inside);
        });
        CHECK(links_collected() == 2);
    }
}

static void owners_outside(void) {
    static volatile uintptr_t disguised;
    apart(^{
        strongly = [Link new];
        strongly.next = new_pair();
        strongly.unretained = new_pair();
        strongly.weakly = new_pair();
        disguised = ~(uintptr_t)(__bridge_retained void *)new_pair();
        objc_setAssociatedObject([Link class], &strongly, new_pair(), OBJC_ASSOCIATION_RETAIN);
    });
    CHECK(links_collected() == 2);
    apart(^{
        CHECK(!strongly.weakly && [strongly.unretained next]);
        strongly = nil;
        (void)(__bridge_transfer id)(void *)~disguised;
        objc_removeAssociatedObjects([Link class]);
    });
    CHECK(links_collected() == 8);
}

static sem_t is_holding, may_go;

// Optimised, this has the pointer only in a register.
static void *hold_while_blocked(void *unused) {
    void *word = global;
    global = NULL;
    sem_post(&is_holding);
    sem_wait(&may_go);
    CHECK([(__bridge Link *)word next]);
    return unused;
}

static void *make_garbage(void *unused) {
    apart(^{
        new_pair();
    });
    return unused;
}

static void other_threads(void) {
    apart(^{
        global = (__bridge void *)new_pair();
    });
    pthread_t thread = start_thread(hold_while_blocked, NULL);
    sem_wait(&is_holding);
    CHECK(links_collected() == 0);
    sem_post(&may_go);
    join_thread(thread);
    CHECK(links_collected() == 2);
    // The C library keeps its stack, with the stale words.
    join_thread(start_thread(make_garbage, NULL));
    CHECK(links_collected() == 2);
}

static void keep_other(__unsafe_unretained Link *link) { strongly = link.other; }

static void dealloc_hands_on_another_cycle(void) {
    apart(^{
        Link *owner = [Link new];
        owner.next = owner;
        owner.other = new_pair();
        owner.atDealloc = keep_other;
    });
    CHECK(links_collected() == 1);
    apart(^{
        CHECK([strongly.next next] == strongly);
        strongly = nil;
    });
    CHECK(links_collected() == 2);
}

// Either cycle may lie first in memory.
static void dealloc_hands_on_an_unretained_pointer(void) {
    for (int order = 0; order < 2; order++) {
        apart(^{
            Link *first = [Link new], *second = [Link new];
            Link *owner = order ? first : second, *target = order ? second : first;
            owner.next = owner, target.next = target;
            owner.other = [Link new];
            ((Link *)owner.other).unretained = target;
            owner.atDealloc = keep_other;
        });
        CHECK(links_collected() == 1);
        apart(^{
            CHECK([strongly.unretained next] == strongly.unretained);
            strongly = nil;
        });
        CHECK(links_collected() == 1);
    }
}

static void keep_next(__unsafe_unretained Link *link) { strongly = link.next; }

static void keep_next_if_ended(__unsafe_unretained Link *link) {
    if (![link.next number]) keep_next(link);
}

static void (*keeper)(__unsafe_unretained Link *);

static void dealloc_keeps_a_peer(void) {
    apart(^{
        Link *first = new_pair(), *second = first.next;
        first.number = second.number = 1;
        first.atDealloc = second.atDealloc = keeper;
    });
    links_collected();
}

// Were its memory freed, the message could reach a new object.
static void kept_object_messages_its_former_owner(void) {
    apart(^{
        Link *owner = new_pair(), *part = owner.other = [Link new];
        part.unretained = owner;
        owner.atDealloc = keep_other;
    });
    CHECK(links_collected() == 2);
    __attribute__((objc_precise_lifetime)) NSArray *recycled = @[ [Link new], [Link new] ];
    (void)((Link *)strongly.unretained).number;
}

static void call_unretained(__unsafe_unretained Link *link) { ((void (^)(void))link.unretained)(); }

// A block cannot be made to answer as nil does.
static void unretained_pointer_to_a_block(void) {
    apart(^{
        Link *user = new_pair(), *owner = user.next;
        __unsafe_unretained Link *captured = owner;
        owner.action = ^{
            (void)captured.number;
        };
        user.unretained = owner.action;
        user.atDealloc = call_unretained;
    });
    CHECK(links_collected() == 0);
}

static void pointer_to_a_block_that_leads_nowhere(void) {
    for (int is_captured = 0; is_captured < 2; is_captured++) {
        apart(^{
            Link *user = new_pair(), *owner = user.next, *captured = [Link new];
            owner.action = ^{
                (void)captured.number;
            };
            __unsafe_unretained void (^action)(void) = owner.action;
            if (!is_captured) user.unretained = action;
            if (is_captured)
                user.action = ^{
                    action();
                };
        });
        CHECK(links_collected() == 0);
    }
}

static void (^kept_action)(void);

static void keep_action(__unsafe_unretained Link *link) { kept_action = link.action; }

static void kept_block_messages_its_former_owner(void) {
    apart(^{
        Link *owner = new_pair();
        __unsafe_unretained Link *captured = owner;
        owner.action = ^{
            (void)captured.number;
        };
        owner.atDealloc = keep_action;
    });
    CHECK(links_collected() == 2);
    __attribute__((objc_precise_lifetime)) NSArray *recycled = @[ [Link new], [Link new] ];
    kept_action();
}

static void take_from_list(__unsafe_unretained Link *link) {
    NSMutableArray *list = link.other;
    strongly = list[0];
    list[0] = @1;
}

// Every count is as the plan has it, and the change is in the container's buffer.
static void dealloc_takes_from_a_container(void) {
    apart(^{
        Link *taker = [Link new], *member = [Link new];
        taker.next = taker;
        taker.other = member.next = [NSMutableArray arrayWithObject:member];
        for (int i = 0; i < 100; i++) [member.next addObject:@(i)];
        taker.atDealloc = take_from_list;
    });
    CHECK(links_collected() == 1);
    apart(^{
        CHECK([strongly.next count] == 101);
        strongly = nil;
    });
}

#ifndef GNUSTEP
@interface Shifting : NSObject {
  @public
    void **buffer;
}
@end

@implementation Shifting
@end

static void describe_shifting(const void *instance, autumn_contents *contents) {
    void **buffer = ((__bridge Shifting *)instance)->buffer;
    *contents = (autumn_contents){.columns = {{buffer}}, .count = 1, .buffers = {buffer}};
}

static void *sleep_for_ever(void *unused) {
    for (;;) pause();
}

// Another thread has moved a list's last pointer to make room, and has yet to raise the count.
static void pointer_beyond_the_count(void) {
    static const autumn_class_description classes[] = {{"Shifting", "List", describe_shifting},
                                                       {0}};
    static Shifting *list;
    autumn_describe_classes(classes);
    start_thread(sleep_for_ever, NULL);
    apart(^{
        list = [Shifting new];
        list->buffer = calloc(2, sizeof *list->buffer);
        list->buffer[1] = (__bridge void *)new_pair();
    });
    CHECK(links_collected() == 0);
    list->buffer[1] = NULL;
    CHECK(links_collected() == 2);
}
#endif

int main(void) {
    sem_init(&is_holding, 0, 0);
    sem_init(&may_go, 0, 0);
    unknown_words();
    word_leads_to_a_part();
    word_leads_to_a_buffer();
    word_leads_to_a_part_counted_by_hand();
    word_leads_to_a_malloc_block_with_a_part();
    shared_part();
    parts_in_a_chain();
    malloc_block_that_nothing_leads_to();
    pointer_to_last_word();
    stacks_in_local_arrays();
    owners_outside();
    other_threads();
    dealloc_hands_on_another_cycle();
    dealloc_hands_on_an_unretained_pointer();
    keeper = keep_next;
    check_stops(dealloc_keeps_a_peer, "resurrection of the Link");
    keeper = keep_next_if_ended;
    check_stops(dealloc_keeps_a_peer, "resurrection of the Link");
    check_stops(kept_object_messages_its_former_owner, "-number was sent to");
    check_stops(kept_block_messages_its_former_owner, "-number was sent to");
    dealloc_takes_from_a_container();
    unretained_pointer_to_a_block();
    pointer_to_a_block_that_leads_nowhere();
#ifndef GNUSTEP
    pointer_beyond_the_count();
#endif
}
