// A library that knows only libobjc2.
#pragma once

#include <objc/runtime.h>

__attribute__((objc_root_class))
@interface Root {
    Class isa;
}
+ (instancetype)new;
+ (instancetype)autoreleased;
- (int)value;
- (int)doubledValue;
- (void)throwSelf;
- (int (^)(void))valueLater;
@end

extern int roots_alive;
