#import "smalltalk_tests.h"

#include <autumn/smalltalk/compiled.h>

NSArray *tests_of(Class cls) {
    NSMutableArray *names = [NSMutableArray array];
    unsigned count;
    Method *methods = class_copyMethodList(cls, &count);
    for (unsigned i = 0; i < count; i++) {
        NSString *name = NSStringFromSelector(method_getName(methods[i]));
        if ([name hasPrefix:@"test"]) [names addObject:name];
    }
    free((void *)methods);
    return [names sortedArrayUsingSelector:@selector(compare:)];
}

void run_in_pool(void (^block)(void)) {
    @autoreleasepool {
        block();
    }
}

@interface Test : NSObject
- (id)block:(id)block raises:(id)kind with:(id)text line:(id)line;
@end

@implementation Test (Lines)
- (id)block:(id)block raises:(id)kind with:(id)text {
    return [self block:block raises:kind with:text line:@(autumn_smalltalk_line)];
}
@end
