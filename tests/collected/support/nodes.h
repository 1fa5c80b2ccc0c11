// Objects that show whether they are alive, and the checks that many kinds of slot must pass.
#pragma once

#include "collect.h"

#import <Foundation/Foundation.h>
#include <objc/runtime.h>

// Has no finalizer.
@interface Node : NSObject <NSCopying> {
  @public
    id next;
    int number;
    bool is_finalized;
}
@end
@implementation Node
- (id)copyWithZone:(NSZone *)zone {
    Node *copy = [[self class] new];
    copy->number = number;
    return copy;
}
@end

static _Atomic long finalized;

@interface Mortal : Node
@end
@implementation Mortal
- (void)finalize {
    CHECK(!is_finalized);
    is_finalized = true;
    finalized++;
    [super finalize];
}
@end

static inline id new_node(Class cls, int number) {
    Node *node = [cls new];
    node->number = number;
    return node;
}

static inline id new_mortal(int number) { return new_node([Mortal class], number); }

static inline bool is_alive(Node *node, int number) {
    return node && node->number == number && !node->is_finalized && !objc_is_finalized(node);
}

// Numbered from 1, which is the one returned.
static inline id new_ring(Class cls, int length) {
    Node *last = new_node(cls, length), *first = last;
    for (int number = length - 1; number > 0; number--) {
        Node *node = new_node(cls, number);
        node->next = first;
        first = node;
    }
    last->next = first;
    return first;
}

// As run_and_wipe, for a block.
static inline void wiping(void (^body)(void)) {
    void (^volatile never_inlined)(void) = body;
    never_inlined();
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
}

// Collects in every way, and gives the number of mortals finalized since the last call.
static inline long deaths(void) {
    static long reported;
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    collect_and_overwrite();
    autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE);
    long earlier = reported;
    reported = finalized;
    return reported - earlier;
}

// The barrier does something else for each age of a slot's owner.
static inline void for_each_age(id (^new_owner)(void), void (^check)(id owner)) {
    for (int age = 0; age < 3; age++)
        wiping(^{
            id volatile owner = new_owner();
            if (age == 1) make_shared(owner);
            if (age == 2) make_old(owner);
            check(owner);
        });
}

typedef void (^Store)(id owner, id value);
typedef id (^Load)(id owner);

static inline void check_strong_slot_of(id (^new_owner)(void), Store store, Load load) {
    for_each_age(new_owner, ^(id owner) {
        wiping(^{
            store(owner, new_mortal(7));
        });
        CHECK(deaths() == 0);
        wiping(^{
            CHECK(is_alive(load(owner), 7));
            store(owner, nil);
        });
        CHECK(deaths() == 1);
    });
}

static inline void check_weak_slot_of(id (^new_owner)(void), Store store, Load load) {
    static id volatile held;
    for_each_age(new_owner, ^(id owner) {
        wiping(^{
            held = new_mortal(7);
            store(owner, held);
        });
        CHECK(deaths() == 0);
        wiping(^{
            CHECK(load(owner) == held);
            held = nil;
        });
        CHECK(deaths() == 1);
        CHECK(load(owner) == nil);
    });
}

static inline void check_strong_slot(Class cls, Store store, Load load) {
    id (^new_owner)(void) = ^{
        return [cls new];
    };
    check_strong_slot_of(new_owner, store, load);
}

static inline void check_weak_slot(Class cls, Store store, Load load) {
    id (^new_owner)(void) = ^{
        return [cls new];
    };
    check_weak_slot_of(new_owner, store, load);
}

// `place` may name `owner`, an instance of `Owner`.
// NOLINTBEGIN(bugprone-macro-parentheses): one argument is a type.
#define ACCESS(Owner, place)                                                                       \
    ^(Owner * owner, id value) {                                                                   \
        place = (__typeof__((void)0, place))value;                                                 \
    },                                                                                             \
        ^id(Owner *owner) {                                                                        \
            return (id)place;                                                                      \
        }
#define CHECK_STRONG(Owner, place) check_strong_slot([Owner class], ACCESS(Owner, place))
#define CHECK_WEAK(Owner, place) check_weak_slot([Owner class], ACCESS(Owner, place))
// NOLINTEND(bugprone-macro-parentheses)
