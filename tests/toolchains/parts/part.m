#include "part.h"

#include "check.h"

int parts_alive;
bool part_was_loaded;

@implementation Part

// The core is loaded by now, wherever it stands in the link.
+ (void)load {
    @autoreleasepool {
        part_was_loaded = [[@[ @1, @"two" ] componentsJoinedByString:@"+"] isEqual:@"1+two"];
    }
}

- (instancetype)init {
    parts_alive++;
    return [super init];
}

- (void)dealloc {
    parts_alive--;
#if !__has_feature(objc_arc)
    [_name release];
    [super dealloc];
#endif
}

@end

// The core has this method in a category too, and the program's must win.
@implementation NSArray (Part)
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
- (NSArray *)sortedArrayUsingSelector:(SEL)selector {
    return @[ @"replaced" ];
}
@end

Part *part_named(NSString *name) {
    Part *part = AUTORELEASED([Part new]);
    part.name = name;
    return part;
}

__attribute__((noinline)) id part_itself(id part) { return part; }

void part_throw(void) { [NSException raise:@"Thrown" format:@"by %s", "a part"]; }
