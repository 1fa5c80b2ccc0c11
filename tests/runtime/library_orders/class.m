#include "shared.h"

@implementation Book
+ (void)load {
    note_load("class");
}
- (int)name {
    return 1;
}
@end
