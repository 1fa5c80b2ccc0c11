#import <Foundation/Foundation.h>

#ifndef EDITION
#define EDITION 1
#endif

@interface Edited : NSObject {
    long count;
#ifdef EXTRA_IVAR
    long extra;
#endif
}
@end

@implementation Edited
- (long)edition {
    return EDITION;
}
- (long)next {
    return ++count;
}
@end
