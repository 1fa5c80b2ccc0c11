#include "subject.h"

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@implementation Subject (Late)
- (int)answer {
    return 2;
}
@end
