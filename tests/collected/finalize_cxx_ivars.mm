// C++ ivars are destroyed once, after -finalize, and also in a class that has no -finalize.
#include "support/counted_value.h"

#include <string>

@interface Destructs : Node {
  @public
    Value inherited;
    std::string text;
}
@end
@implementation Destructs
@end

@interface AlsoFinalizes : Destructs {
    Value own;
}
@end
@implementation AlsoFinalizes
- (void)finalize {
    CHECK(own.seal == Value::ALIVE && inherited.seal == Value::ALIVE);
    finalized++;
    [super finalize];
}
@end

static id volatile held;

static void check_ring(Class cls, long values, long finalizers) {
    wiping(^{
        Destructs *first = held = new_ring(cls, 100);
        first->text.assign(1000, 'x');
    });
    CHECK(deaths() == 0 && living_values == values);
    held = nil;
    CHECK(deaths() == finalizers && living_values == 0);
}

int main(void) {
    check_ring([Destructs class], 100, 0);
    check_ring([AlsoFinalizes class], 200, 100);
    CHECK_STRONG(Destructs, owner->inherited.object);
}
