#import "base.h"
#include "check.h"

typedef float Vector __attribute__((vector_size(32), aligned(32)));

@interface Heir : Base {
  @public
    char tag;
    unsigned low : 3, high : 9;
    double real;
    Vector vector;
}
@end
@implementation Heir
@end

@interface Grandchild : Heir
@property long last;
@end
@implementation Grandchild
@end

int main(void) {
    Grandchild *object = [Grandchild new];
    [object fill];
    CHECK(object->shared == 's' && !object->tag && !object->low && !object->real);
    object->tag = 1, object->low = 5, object->high = 300, object->real = 2;
    object->vector = (Vector){0, 0, 0, 0, 0, 0, 0, 3};
    object.last = 4;
    CHECK([object isFull]);
    [object fill];
    CHECK(object->tag == 1 && object->low == 5 && object->high == 300 && object->real == 2);
    CHECK(object->vector[7] == 3 && object.last == 4);

    Class cls = [Grandchild class];
    ptrdiff_t vector = ivar_getOffset(class_getInstanceVariable(cls, "vector"));
    ptrdiff_t last = ivar_getOffset(class_getInstanceVariable(cls, "_last"));
    CHECK(((uintptr_t)object + vector) % sizeof(Vector) == 0);
    CHECK(last + sizeof(long) <= class_getInstanceSize(cls));
}
