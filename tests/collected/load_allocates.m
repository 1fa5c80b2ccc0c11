// The collector is at work before main, in +load and in constructors.
#include "support/nodes.h"

static id from_load, from_constructor;

@interface Early : Mortal
@end
@implementation Early
+ (void)load {
    from_load = new_node(self, 1);
    autumn_gc_collect(AUTUMN_GC_FULL);
}
@end

__attribute__((constructor)) static void construct(void) {
    from_constructor = new_sample(2);
    autumn_gc_collect(AUTUMN_GC_YOUNG);
}

int main(void) { CHECK(deaths() == 0 && is_alive(from_load, 1) && is_intact(from_constructor, 2)); }
