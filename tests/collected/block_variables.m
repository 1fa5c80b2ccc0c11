// A __block variable is one strong slot for its frame and all its blocks, and outlives the frame.
#include "support/nodes.h"

@interface Accessors : NSObject {
  @public
    void (^set)(id);
    id (^get)(void);
}
@end
@implementation Accessors
- (instancetype)init {
    __block id variable = nil;
    set = [^(id value) {
        variable = value;
    } copy];
    get = [^{
        return variable;
    } copy];
    return self;
}
@end

// The frame goes on using the variable after the block that moved it has died.
static void outlive_the_block(void) {
    __block id variable = nil;
    void (^assign)(void) = ^{
        variable = new_mortal(1);
    };
    wiping(^{
        make_old([assign copy]);
    });
    CHECK(deaths() == 0);
    wiping(assign);
    CHECK(deaths() == 0 && is_alive(variable, 1));
}

int main(void) {
    check_strong_slot(
        [Accessors class],
        ^(Accessors *owner, id value) {
            owner->set(value);
        },
        ^(Accessors *owner) {
            return owner->get();
        });
    run_and_wipe(outlive_the_block);
    CHECK(deaths() == 1);
}
