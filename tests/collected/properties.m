// Every kind of property but a weak one keeps its value, and `copy` still copies.
#include "support/nodes.h"

typedef id (^Getter)(void);
typedef struct {
    double before;
    id object;
    long after[3];
} Record;

@interface Holder : NSObject
@property(retain) id retained;
@property(nonatomic, retain) id quicklyRetained;
@property(assign) id assigned;
@property(nonatomic, assign) void *untyped;
@property(weak) id weak;
@property(nonatomic, weak) id quicklyWeak;
@property(copy) id copied;
@property(nonatomic, copy) id quicklyCopied;
@property(copy) Getter block;
@property Record record;
@end
@implementation Holder
@end

static void check_copy(Store store, Load load) {
    id (^new_owner)(void) = ^{
        return [Holder new];
    };
    for_each_age(new_owner, ^(id owner) {
        wiping(^{
            store(owner, new_mortal(1));
        });
        CHECK(deaths() == 1);
        wiping(^{
            CHECK(is_alive(load(owner), 1));
            store(owner, nil);
        });
        CHECK(deaths() == 1);
    });
}

int main(void) {
    CHECK_STRONG(Holder, owner.retained);
    CHECK_STRONG(Holder, owner.quicklyRetained);
    CHECK_STRONG(Holder, owner.assigned);
    CHECK_STRONG(Holder, owner.untyped);
    CHECK_WEAK(Holder, owner.weak);
    CHECK_WEAK(Holder, owner.quicklyWeak);
    check_copy(ACCESS(Holder, owner.copied));
    check_copy(ACCESS(Holder, owner.quicklyCopied));
    check_strong_slot(
        [Holder class],
        ^(Holder *owner, id value) {
            owner.block = ^{
                return value;
            };
            CHECK(autumn_gc_retain_count(owner.block) == 0);
        },
        ^(Holder *owner) {
            return owner.block();
        });
    check_strong_slot(
        [Holder class],
        ^(Holder *owner, id value) {
            owner.record = (Record){.object = value};
        },
        ^(Holder *owner) {
            return owner.record.object;
        });
}
