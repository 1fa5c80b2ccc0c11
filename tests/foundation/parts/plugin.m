// The code of the bundle that programs/bundle_loading.m loads.
#import <Foundation/Foundation.h>

@interface PluginBase : NSObject
@end

@implementation PluginBase
@end

@interface Plugin : PluginBase
@end

static BOOL loaded;

@implementation Plugin
+ (void)load {
    loaded = YES;
}

- (NSString *)description {
    return loaded ? @"a plug-in that got +load" : @"a plug-in that missed +load";
}
@end

@implementation NSString (Plugin)
- (NSString *)shouted {
    return [self uppercaseString];
}
@end
