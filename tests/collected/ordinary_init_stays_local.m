// Sending to super, and asking for the extra bytes, do not make an object escape.
#include "support/nodes.h"

@interface Leaf : Node
@end
@implementation Leaf
- (instancetype)init {
    if ((self = [super init])) number = 1;
    return self;
}
@end

int main(void) {
    // No thread's stack is private before its first local collection.
    Leaf *leaf = [class_createInstance([Leaf class], 8) init];
    CHECK(leaf->number == 1 && object_getIndexedIvars(leaf) && autumn_gc_is_local(leaf));
}
