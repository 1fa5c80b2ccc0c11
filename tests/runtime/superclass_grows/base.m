#import "base.h"
#include <string.h>

@implementation Base
- (void)fill {
    memset(padding, 'p', sizeof padding);
    shared = 's';
}
- (BOOL)isFull {
    return strspn(padding, "p") == sizeof padding && shared == 's';
}
@end
