#import "widget.h"

@implementation Widget (Sized)
- (int)size {
    return 1 + [self base];
}
@end
