#import "widget.h"

@implementation Widget
- (int)base {
    return 1;
}
@end
