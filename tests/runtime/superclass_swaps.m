// Swapping a superclass back and forth keeps sends right, and the caches their size.
#include "check.h"
#include "support/malloc_bytes.h"
#import <Foundation/Foundation.h>

@interface Left : NSObject
@end
@implementation Left
- (int)side {
    return 1;
}
- (int)onlyLeft {
    return 3;
}
@end

@interface Right : NSObject
@end
@implementation Right
- (int)side {
    return 2;
}
@end

@interface Fickle : Left
@end
@implementation Fickle
@end

static void swap_twice(Fickle *object) {
    class_setSuperclass([Fickle class], [Right class]);
    CHECK([object side] == 2 && ![object respondsToSelector:@selector(onlyLeft)]);
    class_setSuperclass([Fickle class], [Left class]);
    CHECK([object side] == 1 && [object onlyLeft] == 3);
}

int main(void) {
    Fickle *object = [Fickle new];
    for (int i = 0; i < 10; i++) swap_twice(object);
    size_t before = malloc_bytes();
    for (int i = 0; i < 5000; i++) swap_twice(object);
    CHECK(malloc_bytes() < before + 16384);
}
