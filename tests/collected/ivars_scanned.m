// Every ivar that can hold a pointer keeps its target, with no annotation, and so do extra bytes.
#include "support/nodes.h"

@interface Base : NSObject {
  @public
    char flag;
    id inherited;
    float weight;
}
@end
@implementation Base
@end

@interface Holder : Base {
  @public
    void *untyped;
    const char *text;
    long integer;
    __strong void *annotated;
    __unsafe_unretained id unretained;
    _Atomic(id) atomic;
    struct {
        double real;
        id object;
    } pairs[2];
    union {
        double real;
        id object;
    } either;
    double padding[40];
    id distant;
}
@end
@implementation Holder
@end

static void check_extra_bytes(size_t words) {
    check_strong_slot_of(
        ^{
            return class_createInstance([Base class], words * sizeof(id));
        },
        ACCESS(Base, ((id *)object_getIndexedIvars(owner))[words - 1]));
}

int main(void) {
    CHECK_STRONG(Holder, owner->inherited);
    CHECK_STRONG(Holder, owner->untyped);
    CHECK_STRONG(Holder, owner->text);
    CHECK_STRONG(Holder, owner->integer);
    CHECK_STRONG(Holder, owner->annotated);
    CHECK_STRONG(Holder, owner->unretained);
    CHECK_STRONG(Holder, *(id *)&owner->atomic);
    CHECK_STRONG(Holder, owner->pairs[1].object);
    CHECK_STRONG(Holder, owner->either.object);
    CHECK_STRONG(Holder, owner->distant);
    check_extra_bytes(1);
    check_extra_bytes(20000);
}
