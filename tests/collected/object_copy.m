// A copy holds what the original held, strongly or weakly, and is finalized in its own right.
#include "support/nodes.h"

@interface Holder : Mortal {
  @public
    __weak id weak;
}
@end
@implementation Holder
@end

static Holder *volatile copy;
static id volatile held;

static void check_copy(size_t extra_bytes) {
    wiping(^{
        Holder *original = class_createInstance([Holder class], extra_bytes);
        original->next = new_mortal(1);
        original->weak = held = new_mortal(2);
        *(id *)object_getIndexedIvars(original) = new_mortal(3);
        copy = object_copy(original, extra_bytes);
    });
    CHECK(deaths() == 1);
    wiping(^{
        CHECK(is_alive(copy->next, 1) && copy->weak == held);
        CHECK(is_alive(*(id *)object_getIndexedIvars(copy), 3));
        held = nil;
    });
    CHECK(deaths() == 1);
    wiping(^{
        CHECK(copy->weak == nil);
        copy = nil;
    });
    CHECK(deaths() == 3);
}

int main(void) {
    check_copy(sizeof(id));
    check_copy(MB);
}
