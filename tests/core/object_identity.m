// NSObject answers questions about identity, class and conformance, as an instance and as a class.
#include "check.h"
#import <Foundation/Foundation.h>

@protocol Marked
@end

@interface Base : NSObject <Marked>
@end
@implementation Base
@end

@interface Heir : Base
@end
@implementation Heir
@end

int main(void) {
    Class base = [Base class], cls = [Heir class];
    Heir *heir = [Heir new], *other = [Heir new];
    CHECK([heir self] == heir && [heir class] == cls && [heir superclass] == base &&
          ![heir isProxy]);
    CHECK([heir isEqual:heir] && ![heir isEqual:other] && ![heir isEqual:nil]);
    CHECK([heir hash] == [heir hash] && [heir hash] != [other hash]);
    CHECK([heir isKindOfClass:base] && ![[Base new] isKindOfClass:cls] &&
          ![heir isKindOfClass:Nil]);
    CHECK([heir isMemberOfClass:cls] && ![heir isMemberOfClass:base]);
    CHECK([heir conformsToProtocol:@protocol(Marked)] &&
          [heir conformsToProtocol:@protocol(NSObject)]);
    CHECK(![heir conformsToProtocol:@protocol(NSCopying)]);

    CHECK([cls self] == cls && [cls class] == cls && [cls isEqual:cls] && ![cls isEqual:base]);
    CHECK([cls superclass] == base && [NSObject superclass] == Nil);
    CHECK([cls isSubclassOfClass:cls] && [cls isSubclassOfClass:base] &&
          ![base isSubclassOfClass:cls]);
    CHECK([cls conformsToProtocol:@protocol(Marked)] &&
          ![NSObject conformsToProtocol:@protocol(Marked)]);
    // A class is an instance of its metaclass, which descends from the root class.
    CHECK([cls isKindOfClass:[NSObject class]] && ![cls isKindOfClass:cls]);
    CHECK([cls isMemberOfClass:object_getClass(cls)] && ![cls isMemberOfClass:cls]);
}
