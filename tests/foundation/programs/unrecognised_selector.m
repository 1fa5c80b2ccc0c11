// An unimplemented send, also to super, ends in Foundation's exception.
#include "tracked.h"

@interface Parent : NSObject
@end

@interface Parent (Unimplemented)
- (int)missing;
- (NSRect)missingRectangle;
+ (void)missingOnClass;
@end

@implementation Parent
@end

@interface Child : Parent
@end

@implementation Child
- (int)missing {
    return [super missing];
}
- (NSRect)missingRectangle {
    return [super missingRectangle];
}
+ (void)missingOnClass {
    [super missingOnClass];
}
@end

static bool raises(NSString *selector, void (^send)(void)) {
    @try {
        send();
    } @catch (NSException *exception) {
        return [[exception name] isEqual:NSInvalidArgumentException] &&
               [[exception reason] rangeOfString:selector].location != NSNotFound;
    }
    return false;
}

int main(void) {
    @autoreleasepool {
        // The second round would meet anything that the first wrongly cached.
        for (int round = 0; round < 2; round++) {
            for (Class class in @[ [Parent class], [Child class] ]) {
                Parent *object = [[class new] autorelease];
                CHECK(raises(@"missing", ^{
                    [object missing];
                }));
                CHECK(raises(@"missingRectangle", ^{
                    [object missingRectangle];
                }));
                CHECK(raises(@"missingOnClass", ^{
                    [class missingOnClass];
                }));
            }
        }
    }
}
