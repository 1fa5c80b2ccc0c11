// Cocoa's face of the collector.
#import <Foundation/NSObject.h>

OBJC_PUBLIC
@interface NSGarbageCollector : NSObject
// Nil in a counted process.
+ (id)defaultCollector;
// These nest, and stop collections of every kind.
- (void)disable;
- (void)enable;
- (BOOL)isEnabled;
- (BOOL)isCollecting;
- (void)collectIfNeeded;
// Returns when the finalizers have run.
- (void)collectExhaustively;
// These nest too. They change the same count as CFRetain and CFRelease.
- (void)disableCollectorForPointer:(const void *)pointer;
- (void)enableCollectorForPointer:(const void *)pointer;
@end

enum { NSScannedOption = 1, NSCollectorDisabledOption = 2 };

// Zeroed memory, or NULL. In a counted process it comes from malloc, and the caller frees it.
FOUNDATION_EXPORT void *NSAllocateCollectable(NSUInteger size, NSUInteger options);
FOUNDATION_EXPORT void *NSReallocateCollectable(void *pointer, NSUInteger size, NSUInteger options);

#if !__has_feature(objc_arc)
static inline NS_RETURNS_RETAINED id NSMakeCollectable(CFTypeRef CF_CONSUMED object) {
    return (id)CFMakeCollectable(object);
}
#endif
