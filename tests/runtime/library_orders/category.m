#include "shared.h"

@interface Book (Titled) <Titled>
@end
@implementation Book (Titled)
+ (void)load {
    note_load("category");
}
- (int)title {
    return 1 + [self name];
}
@end
