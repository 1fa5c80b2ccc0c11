// The receiver and arguments of a message survive collections made while its method is looked for.
#include "support/nodes.h"

@interface NSObject (Missing)
- (id)resolved:(id)argument;
- (id)forwarded:(id)argument;
@end

static id echo(id self, SEL selector, id argument) {
    CHECK(is_alive(self, 1));
    return argument;
}

@interface Target : Node
@end
@implementation Target
- (id)forwarded:(id)argument {
    return echo(self, _cmd, argument);
}
@end

@interface Lazy : Node
@end
@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    CHECK(deaths() == 0);
    return sel_isEqual(selector, @selector(resolved:)) &&
           class_addMethod(self, selector, (IMP)echo, "@@:@");
}
- (id)forwardingTargetForSelector:(SEL)selector {
    CHECK(deaths() == 0);
    return new_node([Target class], 1);
}
@end

int main(void) {
    wiping(^{
        CHECK(is_alive([new_node([Lazy class], 1) resolved:new_mortal(2)], 2));
    });
    CHECK(deaths() == 1);
    wiping(^{
        CHECK(is_alive([new_node([Lazy class], 1) forwarded:new_mortal(2)], 2));
    });
    CHECK(deaths() == 1);
}
