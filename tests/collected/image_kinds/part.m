#import <Foundation/Foundation.h>

@interface Part : NSObject
@end
@implementation Part
@end

int use_part(void) { return [Part new] != nil; }
