// Ownership. The caller owns what a function with Create or Copy in its name returns, and gives it
// up with CFRelease. Under the collector, that is an external count: it makes the object a root.
#ifndef AUTUMN_CFBASE_H
#define AUTUMN_CFBASE_H

#include <objc/objc-visibility.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Between these, ARC may rely on the naming rule.
#define CF_IMPLICIT_BRIDGING_ENABLED _Pragma("clang arc_cf_code_audited begin")
#define CF_IMPLICIT_BRIDGING_DISABLED _Pragma("clang arc_cf_code_audited end")
#define CF_BRIDGED_TYPE(name) __attribute__((objc_bridge(name)))
#define CF_BRIDGED_MUTABLE_TYPE(name) __attribute__((objc_bridge_mutable(name)))
#define CF_RETURNS_RETAINED __attribute__((cf_returns_retained))
#define CF_RETURNS_NOT_RETAINED __attribute__((cf_returns_not_retained))
#define CF_CONSUMED __attribute__((cf_consumed))
#if __has_feature(objc_arc)
#define CF_AUTOMATED_REFCOUNT_UNAVAILABLE __attribute__((unavailable("not available under ARC")))
#else
#define CF_AUTOMATED_REFCOUNT_UNAVAILABLE
#endif

OBJC_BEGIN_DECLS

typedef unsigned char Boolean;
typedef uint8_t UInt8;
typedef uint16_t UniChar;
typedef long CFIndex;
typedef unsigned long CFHashCode, CFOptionFlags, CFTypeID;
typedef const CF_BRIDGED_TYPE(id) void *CFTypeRef;
typedef const struct CF_BRIDGED_TYPE(NSString) __CFString *CFStringRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableString) __CFString *CFMutableStringRef;

// There is one allocator.
typedef const struct __CFAllocator *CFAllocatorRef;
#define kCFAllocatorDefault ((CFAllocatorRef)0)

enum { kCFNotFound = -1 };
typedef CFIndex CFComparisonResult;
enum { kCFCompareLessThan = -1, kCFCompareEqualTo, kCFCompareGreaterThan };

typedef struct {
    CFIndex location, length;
} CFRange;

static inline CFRange CFRangeMake(CFIndex location, CFIndex length) {
    CFRange range = {location, length};
    return range;
}

// These take any object. NULL stops the program.
OBJC_PUBLIC CFTypeRef CFRetain(CFTypeRef object);
OBJC_PUBLIC void CFRelease(CFTypeRef object);
// Under the collector this is the external count. It is LONG_MAX for an object that never dies.
OBJC_PUBLIC CFIndex CFGetRetainCount(CFTypeRef object);
// CFRelease under the collector, and nothing otherwise. It accepts NULL.
OBJC_PUBLIC CFTypeRef CFMakeCollectable(CFTypeRef object) CF_AUTOMATED_REFCOUNT_UNAVAILABLE;
// Gives up ownership once the current pool is popped, or under the collector at once.
OBJC_PUBLIC CFTypeRef CFAutorelease(CFTypeRef CF_CONSUMED object);

CF_IMPLICIT_BRIDGING_ENABLED
OBJC_PUBLIC CFTypeID CFGetTypeID(CFTypeRef object);
OBJC_PUBLIC Boolean CFEqual(CFTypeRef first, CFTypeRef second);
OBJC_PUBLIC CFHashCode CFHash(CFTypeRef object);
OBJC_PUBLIC CFStringRef CFCopyDescription(CFTypeRef object);
OBJC_PUBLIC void CFShow(CFTypeRef object);
CF_IMPLICIT_BRIDGING_DISABLED

OBJC_END_DECLS

#endif
