#import <Foundation/Foundation.h>

@protocol Sized
- (int)size;
@end

@interface Widget : NSObject
- (int)base;
@end

@interface Widget (Sized) <Sized>
@end
