#import <Foundation/NSObject.h>

OBJC_PUBLIC
@interface NSNull : NSObject<NSCopying>
+ (NSNull *)null;
@end
