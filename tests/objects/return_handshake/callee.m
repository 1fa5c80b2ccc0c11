// ARC code that returns objects. It is a file of its own so that nothing is inlined.
#include "parts.h"

id arc_fresh(void) { return manual_tracked(); }

static void clean_up(int *unused) { manual_living(); }

id arc_fresh_with_cleanup(void) {
    __attribute__((cleanup(clean_up))) int guard = 0;
    return manual_tracked();
}

@implementation Maker
- (id)fresh {
    return manual_tracked();
}
- (id)freshByTailCall {
    return [self fresh];
}
@end
