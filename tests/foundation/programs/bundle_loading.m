// NSBundle learns its classes from the load callback, and finds a class's bundle by its address.
#include "tracked.h"

static NSArray *announced;

@interface Listener : NSObject
@end

@implementation Listener
+ (void)bundleLoaded:(NSNotification *)notification {
    announced = [[[notification userInfo] objectForKey:NSLoadedClasses] copy];
}
@end

int main(void) {
    @autoreleasepool {
        [[NSNotificationCenter defaultCenter] addObserver:[Listener class]
                                                 selector:@selector(bundleLoaded:)
                                                     name:NSBundleDidLoadNotification
                                                   object:nil];
        NSString *folder = [[NSFileManager defaultManager] currentDirectoryPath];
        NSBundle *bundle =
            [NSBundle bundleWithPath:[folder stringByAppendingPathComponent:@"Plugin.bundle"]];
        SEL shouted = NSSelectorFromString(@"shouted");
        CHECK(NSClassFromString(@"Plugin") == Nil && ![@"quiet" respondsToSelector:shouted]);

        CHECK([bundle load]);
        Class plugin = [bundle principalClass];
        CHECK(plugin != Nil && plugin == NSClassFromString(@"Plugin"));
        CHECK([[[[plugin new] autorelease] description] isEqual:@"a plug-in that got +load"]);
        CHECK([[@"quiet" performSelector:shouted] isEqual:@"QUIET"]);
        CHECK([announced count] == 2 && [announced containsObject:@"PluginBase"]);
        CHECK([NSBundle bundleForClass:plugin] == bundle);
        CHECK([NSBundle bundleForClass:[Listener class]] == [NSBundle mainBundle]);
    }
}
