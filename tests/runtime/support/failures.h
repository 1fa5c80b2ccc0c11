// Objects to throw, which count how many of them are alive.
#pragma once

#import <Foundation/Foundation.h>

static _Atomic int living_failures;

@interface Failure : NSObject
@end
@implementation Failure
- (instancetype)init {
    living_failures++;
    return self;
}
- (void)dealloc {
    living_failures--;
    [super dealloc];
}
@end

@interface Timeout : Failure
@end
@implementation Timeout
@end

// Gives up its own reference on the way out, so that only the runtime keeps the object alive.
__attribute__((noinline)) static void throw_new(Class cls) {
    id object = [cls new];
    @try {
        @throw object;
    } @finally {
        [object release];
    }
}
