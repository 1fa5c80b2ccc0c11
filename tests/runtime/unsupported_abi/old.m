#include <objc/runtime.h>

OBJC_ROOT_CLASS
@interface Old {
    Class isa;
}
@end

@implementation Old
+ (int)value {
    return 1;
}
@end

int old_value(void) { return [Old value]; }
