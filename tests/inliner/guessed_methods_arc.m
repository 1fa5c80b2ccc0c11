// Where a send has several methods in its own file, each kind of receiver still gets its own.
#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>

#include "check.h"

@interface First : NSObject
@end
@implementation First
- (signed char)narrow:(unsigned char)value {
    return (signed char)-value;
}
- (double)real:(float)value {
    return value / 2;
}
- (id)fresh {
    return [NSMutableArray array];
}
- (void)perhapsThrow {
}
- (NSUInteger)length {
    return 100;
}
@end

@interface Second : First
@end
@implementation Second
- (signed char)narrow:(unsigned char)value {
    return (signed char)(value - 10);
}
- (double)real:(float)value {
    return [super real:value] * 4;
}
- (id)fresh {
    return [NSMutableString new];
}
- (void)perhapsThrow {
    @throw self;
}
@end

@interface Relay : NSObject
@end
@implementation Relay
- (id)forwardingTargetForSelector:(SEL)selector {
    static Second *target;
    return target = target ? target : [Second new];
}
@end

enum { ROUNDS = 100 };

int main(void) {
    First *receivers[] = {[First new], [Second new], nil, (First *)[Relay new]};
    const int narrow[] = {-3, -7, 0, -7};
    const double real[] = {1.5, 6, 0, 6};
    int caught = 0;
    for (int i = 0; i < 4 * ROUNDS; i++) {
        CHECK([receivers[i % 4] narrow:3] == narrow[i % 4]);
        CHECK([receivers[i % 4] real:3] == real[i % 4]);
        @try {
            [receivers[i % 4] perhapsThrow];
        } @catch (Second *thrower) {
            caught++;
        }
    }
    CHECK(caught == 2 * ROUNDS);

    for (int i = 0; i < ROUNDS; i++) {
        __weak id watcher;
        @autoreleasepool {
            id fresh = [receivers[i % 2] fresh];
            watcher = fresh;
            CHECK([fresh isKindOfClass:objc_getClass(i % 2 ? "NSString" : "NSArray")]);
        }
        CHECK(watcher == nil);
    }

    id measured[] = {receivers[0], @"tag", @"a constant that is too long for a tag"};
    NSUInteger length = 0;
    for (int i = 0; i < 3 * ROUNDS; i++) length += [(First *)measured[i % 3] length];
    CHECK(length == (NSUInteger)ROUNDS * (100 + 3 + 37));
}
