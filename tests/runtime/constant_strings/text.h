#import "../support/plain_root.h"

@interface Text : PlainRoot {
  @public
    uint32_t flags, length, size, hash;
    const char *bytes;
}
- (unsigned)length;
@end
