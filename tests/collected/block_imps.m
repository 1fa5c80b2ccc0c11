// A block that has become a method lives, with what it captures, until imp_removeBlock.
#include "support/nodes.h"

@interface Node (Added)
- (id)swap:(id)value;
@end

static IMP imp;

static void add_method(void) {
    __block id kept = new_mortal(1);
    imp = imp_implementationWithBlock(^(Node *receiver, id value) {
        CHECK(deaths() == 0 && is_alive(receiver, 3));
        id earlier = kept;
        kept = value;
        return earlier;
    });
    CHECK(class_addMethod([Node class], @selector(swap:), imp, "@@:@"));
}

int main(void) {
    run_and_wipe(add_method);
    CHECK(deaths() == 0);
    wiping(^{
        CHECK(is_alive([new_node([Node class], 3) swap:new_mortal(2)], 1));
    });
    CHECK(deaths() == 1);
    wiping(^{
        CHECK(imp_removeBlock(imp));
    });
    CHECK(deaths() == 1);
}
