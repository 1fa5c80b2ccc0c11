#import <Foundation/Foundation.h>

@interface Host : NSObject
+ (void)note:(const char *)event;
- (int)value;
@end
