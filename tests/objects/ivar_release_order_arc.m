// ARC ivars are released after every -dealloc, in the compiler's order: subclass first, and within
// a class the last ivar first.
#include "events.h"
#import <Foundation/Foundation.h>

@interface Named : NSObject {
  @public
    const char *name;
}
@end
@implementation Named
- (void)dealloc {
    note(name);
}
@end

static id named(const char *name) __attribute__((ns_returns_retained)) {
    Named *object = [Named new];
    object->name = name;
    return object;
}

@interface Base : NSObject {
  @public
    id a;
    int number;
    __weak id weak;
    __unsafe_unretained id unretained;
    void (^b)(void);
    id empty;
    Named *c;
}
@property id synthesized;
@end
@implementation Base {
    id hidden;
}
- (instancetype)init {
    hidden = named("hidden");
    return self;
}
- (void)dealloc {
    note("Base");
}
@end

@interface Aggregates : Base {
  @public
    id array[2];
    struct {
        id member;
    } record;
}
@end
@implementation Aggregates
- (void)dealloc {
    note("Aggregates");
}
@end

static void make_and_drop(Class cls, id outsider) {
    __attribute__((objc_precise_lifetime)) Base *base = [cls new];
    id captured = named("b");
    base->b = ^{
        [captured self];
    };
    captured = nil;
    base->a = named("a");
    base->c = named("c");
    base.synthesized = named("synthesized");
    base->weak = base->unretained = outsider;
    if (cls == [Base class]) return;
    __unsafe_unretained Aggregates *aggregates = (Aggregates *)base;
    aggregates->array[0] = named("0");
    aggregates->array[1] = named("1");
    aggregates->record.member = named("member");
}

int main(void) {
    __attribute__((objc_precise_lifetime)) id outsider = named("outsider");
    make_and_drop([Base class], outsider);
    CHECK(events_were("Base synthesized hidden c b a"));
    make_and_drop([Aggregates class], outsider);
    CHECK(events_were("Aggregates Base member 1 0 synthesized hidden c b a"));
    outsider = nil;
    CHECK(events_were("outsider"));
}
