// Tagged pointers, for tests without ARC.
#pragma once

#include "check.h"
#import <Foundation/Foundation.h>

enum { SMALL_TAG = 3 };

@interface Small : NSObject
@end
@implementation Small
+ (void)load {
    CHECK(objc_registerSmallObjectClass_np(self, SMALL_TAG));
}
@end

static inline id tagged(intptr_t value) {
    return (id)((uintptr_t)value << OBJC_SMALL_OBJECT_SHIFT | SMALL_TAG);
}
