#define IMPLEMENT_PLAIN_ROOT
#import "text.h"
#include "check.h"

@implementation Text
- (unsigned)length {
    return length;
}
- (void)dealloc {
    CHECK(!"a literal was deallocated");
    [super dealloc];
}
@end

@interface ShortText : PlainRoot
@end
@implementation ShortText
+ (void)load {
    CHECK(objc_registerSmallObjectClass_np(self, 4));
}
- (unsigned)length {
    return (uintptr_t)self >> OBJC_SMALL_OBJECT_SHIFT & 31;
}
@end
