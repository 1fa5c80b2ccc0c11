#include "core/core.h"

// It is outside the heap, so it has no count to get wrong.
static Class the_null;

@implementation NSNull

+ (void)load {
    objc_constructInstance(self, &the_null);
}

// A marker, which lets the runtime pass over -retain and -release.
- (void)_livesForEver {
}

+ (NSNull *)null {
    return (NSNull *)&the_null;
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    return (NSNull *)&the_null;
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

- (NSString *)description {
    return @"<null>";
}

@end
