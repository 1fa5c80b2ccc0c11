// -copy and -mutableCopy call the methods of the copying protocols, which NSObject lacks.
#include "check.h"
#import <Foundation/Foundation.h>

@interface Sheet : NSObject <NSCopying, NSMutableCopying>
@property int generation;
@end
@implementation Sheet
- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}
- (id)mutableCopyWithZone:(NSZone *)zone {
    Sheet *copy = [[Sheet allocWithZone:zone] init];
    copy.generation = self.generation + 1;
    return copy;
}
@end

static void copy_plain_object(void) { [[NSObject new] copy]; }

int main(void) {
    Sheet *sheet = [Sheet new];
    CHECK([sheet copy] == sheet && [sheet retainCount] == 2);
    CHECK([[sheet mutableCopy] generation] == 1);
    // This lets a class be a dictionary's key.
    CHECK([(id)[NSObject class] copy] == [NSObject class]);
    check_stops(copy_plain_object, "-[NSObject copyWithZone:]: unrecognized selector");
}
