#import <Foundation/Foundation.h>

static _Atomic int living;

@interface Worker : NSObject
@end
@implementation Worker
- (int)work {
    return ++living;
}
- (void)dealloc {
    living--;
    [super dealloc];
}
@end

// With no pool in place the object dies at thread exit, which needs this image's code.
int use_plugin(void) { return [[[Worker new] autorelease] work]; }
