// Every kind of strong edge can be part of a cycle that is freed, and what a -dealloc sees
// meanwhile.
#include "cycles.h"

#include <objc/runtime.h>

typedef struct {
    long words[5];
} Wide;

@interface Link (Answers)
@end

@implementation Link (Answers)
- (Wide)wide {
    return (Wide){{1, 2, 3, 4, 5}};
}
- (double)real {
    return 1.5;
}
@end

@interface Row : Link {
  @public
    id cells[3];
}
@end

@implementation Row
@end

#define CHECK_FREES(links, ...)                                                                    \
    do {                                                                                           \
        apart(^{                                                                                   \
            __VA_ARGS__;                                                                           \
        });                                                                                        \
        CHECK(links_collected() == (links) && autumn_collect_cycles() == 0);                       \
    } while (0)

#pragma clang diagnostic ignored "-Warc-retain-cycles"
#pragma clang diagnostic ignored "-Wobjc-circular-container"

static void each_kind_of_edge(void) {
    static char key, other_key;
    CHECK_FREES(2, new_pair());
    CHECK_FREES(1, Link *link = [Link new]; link.next = link);
    CHECK_FREES(1, Row *row = [Row new]; row->cells[2] = row);
    CHECK_FREES(
        1, Link *link = [Link new]; link.action = ^{
            link.number++;
        });
    CHECK_FREES(
        1, __block Link *link = [Link new]; link.action = ^{
            link = nil;
        });
    CHECK_FREES(1, Link *link = [Link new]; link.next = @[ @1, link ]);
    CHECK_FREES(1, Link *link = [Link new]; link.next = @{@"key" : link});
    CHECK_FREES(1, Link *link = [Link new]; link.next = [NSMutableSet setWithObject:link]);
    CHECK_FREES(1, Link *link = [Link new];
                objc_setAssociatedObject(link, &key, @1, OBJC_ASSOCIATION_RETAIN);
                objc_setAssociatedObject(link, &other_key, link, OBJC_ASSOCIATION_RETAIN));
    // These have no object of the program's in the cycle itself.
    CHECK_FREES(1, NSMutableArray *array = [NSMutableArray arrayWithObject:[Link new]];
                [array addObject:array]);
    CHECK_FREES(
        1, Link *link = [Link new]; __block void (^again)(void); again = ^{
            link.number ? again() : (void)0;
        });
    CHECK_FREES(1, Link *link = [Link new]; id block = [^{
                                                link.number++;
                                            } copy];
                objc_setAssociatedObject(block, &key, block, OBJC_ASSOCIATION_RETAIN));
    // One cycle holds another through an object that is in neither.
    CHECK_FREES(5, Link *between = [Link new]; between.next = new_pair();
                new_pair().other = between);
#ifndef GNUSTEP // Its pointer containers are not known to own their items.
    CHECK_FREES(1, Link *link = [Link new]; link.next = [NSMapTable strongToStrongObjectsMapTable];
                [link.next setObject:link forKey:@1]);
    CHECK_FREES(1, Link *link = [Link new]; link.next = [NSPointerArray strongObjectsPointerArray];
                [link.next addPointer:(__bridge void *)link]);
#endif
}

static __weak Link *watched[3];
static int saw_live_peer, saw_ended_peer;

static void look_at_peer(__unsafe_unretained Link *link) {
    CHECK(!watched[0] && !watched[1] && !watched[2] && !link.weakly);
    Link *peer = link.next;
    CHECK(peer);
    if (peer.number) {
        CHECK(peer.next == link && [peer wide].words[4] == 5);
        saw_live_peer++;
    } else {
        CHECK(!peer.next && ![peer wide].words[4] && [peer real] == 0 && ![peer description]);
        saw_ended_peer++;
    }
}

static void what_dealloc_sees(void) {
    CHECK_FREES(3, Link *first = new_pair(), *second = first.next; first.number = second.number = 1;
                first.atDealloc = second.atDealloc = look_at_peer; first.other = [Link new];
                first.weakly = second; second.weakly = first; watched[0] = first;
                watched[1] = second; watched[2] = first.other);
    CHECK(saw_live_peer == 1 && saw_ended_peer == 1);
}

static void collect_again(__unsafe_unretained Link *link) { CHECK(autumn_collect_cycles() == 0); }

static void drop_peer(__unsafe_unretained Link *link) { link.next = nil; }

static void busy_deallocs(void) {
    CHECK_FREES(2, new_pair().atDealloc = collect_again);
    CHECK_FREES(2, Link *link = new_pair(); link.atDealloc = drop_peer;
                ((Link *)link.next).atDealloc = drop_peer);
}

static int owners_seen;

static void use_owner(__unsafe_unretained Link *link) {
    __unsafe_unretained Link *owner = link.unretained;
    Link *recycled = [Link new];
    owners_seen += owner.number == 7;
    CHECK(recycled != owner);
}

// An unretained pointer to the owner is good in -dealloc, as it is without a cycle.
static void back_pointers(void) {
    CHECK_FREES(5, Link *owner = [Link new], *child = [Link new]; owner.number = 7;
                owner.next = child; child.unretained = owner; child.atDealloc = use_owner;
                new_pair().other = owner);
    CHECK(owners_seen == 1);
    CHECK_FREES(6, Link *owner = [Link new], *child = new_pair(); owner.next = child;
                child.unretained = owner; child.atDealloc = use_owner; new_pair().other = owner);
    // It may also lead to what another cycle owns, whichever of them goes first.
    for (int order = 0; order < 2; order++)
        CHECK_FREES(6, Link *first = new_pair(), *second = new_pair();
                    Link *user = order ? first : second, *owner = order ? second : first;
                    owner.other = [Link new]; user.unretained = owner.other;
                    user.atDealloc = use_owner);
}

static void use_ended_sibling(__unsafe_unretained Link *link) {
    __attribute__((objc_precise_lifetime)) Link *recycled = [Link new];
    recycled.number = 9;
    CHECK(((Link *)link.unretained).number != 9);
}

static void add_siblings(Link *owner) {
    Link *user = owner.next, *part = owner.other = [Link new];
    part.unretained = owner;
    user.unretained = part;
    user.atDealloc = use_ended_sibling;
}

// What has died within its owner is still there for the other member, whichever goes first.
static void pointers_to_siblings(void) {
    CHECK_FREES(8, add_siblings(new_pair()); add_siblings(new_pair().next));
}

static void poke_other(__unsafe_unretained Link *link) { ((Link *)link.other).number++; }

// Each -dealloc changes the next cycle, which then needs a new plan.
static void changed_cycles(void) {
    CHECK_FREES(6, Link *first = new_pair(), *second = new_pair(); first.other = second;
                second.other = new_pair(); first.atDealloc = second.atDealloc = poke_other);
}

// Freeing takes no stack in proportion to the length.
static void long_rings(void) {
    long length = scaled(200000, 5000000);
#ifdef GNUSTEP
    // It closes libraries as it starts. The loader keeps their addresses, which the heap then
    // takes, and one such word would rightly keep a whole ring.
    __attribute__((objc_precise_lifetime)) NSMutableArray *filler = [NSMutableArray array];
    for (long i = 0; i < 300000; i++) [filler addObject:[Link new]];
#endif
    CHECK_FREES(
        length, Link *first = [Link new], *last = first; for (long i = 1; i < length; i++) {
            Link *link = [Link new];
            last.next = link;
            if (i > length / 2) link.other = last;
            last = link;
        } last.next = first);
    CHECK_FREES(length + 2, Link *last = new_pair();
                for (long i = 0; i < length; i++) last = last.other = [Link new]);
}

int main(void) {
    apart(^{
        [Link new];
    });
    CHECK(autumn_collect_cycles() == 0);
    apart(^{
        new_pair().other = [NSObject new];
    });
    CHECK(autumn_collect_cycles() == 1);
    each_kind_of_edge();
    what_dealloc_sees();
    busy_deallocs();
    back_pointers();
    pointers_to_siblings();
    changed_cycles();
    long_rings();
}
