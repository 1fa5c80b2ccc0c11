#import <Foundation/Foundation.h>

#ifndef PADDING
#define PADDING 9
#endif

@interface Base : NSObject {
  @public
    char padding[PADDING];
    char shared;
}
- (void)fill;
- (BOOL)isFull;
@end
