#import <Foundation/Foundation.h>

@interface Text : NSObject {
  @public
    uint32_t flags, length, size, hash;
    const char *bytes;
}
- (unsigned)length;
@end
