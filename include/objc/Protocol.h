// The class of what @protocol() gives.
#import <objc/Object.h>

@interface Protocol : Object
@end
