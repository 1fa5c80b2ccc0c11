#import <Foundation/Foundation.h>

#ifndef ACCESS
#define ACCESS @public
#endif

@interface Owner : NSObject {
    ACCESS int secret;
}
@end
