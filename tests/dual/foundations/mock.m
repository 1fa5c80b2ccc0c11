// Stands for gnustep-base: its root class has the same symbols as the core's.
#include <objc/runtime.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((objc_root_class))
@interface NSObject {
    Class isa;
}
@end
@implementation NSObject
@end

@interface MockString : NSObject
@end
@implementation MockString
+ (void)load {
    if (!getenv("MOCK_IS_QUIET")) fputs("the mock was loaded\n", stderr);
}
@end
