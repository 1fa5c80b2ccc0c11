// A CFArrayRef is an NSArray. With other callbacks than kCFTypeArrayCallBacks it may hold any
// pointers; null callbacks neither retain nor release, and compare addresses.
#ifndef AUTUMN_CFARRAY_H
#define AUTUMN_CFARRAY_H

#include <CoreFoundation/CFBase.h>

OBJC_BEGIN_DECLS

typedef const struct CF_BRIDGED_TYPE(NSArray) __CFArray *CFArrayRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableArray) __CFArray *CFMutableArrayRef;

typedef struct {
    CFIndex version;
    const void *(*retain)(CFAllocatorRef allocator, const void *value);
    void (*release)(CFAllocatorRef allocator, const void *value);
    CFStringRef (*copyDescription)(const void *value);
    Boolean (*equal)(const void *first, const void *second);
} CFArrayCallBacks;
OBJC_PUBLIC extern const CFArrayCallBacks kCFTypeArrayCallBacks;

CF_IMPLICIT_BRIDGING_ENABLED
OBJC_PUBLIC CFTypeID CFArrayGetTypeID(void);
OBJC_PUBLIC CFArrayRef CFArrayCreate(CFAllocatorRef allocator, const void **values, CFIndex count,
                                     const CFArrayCallBacks *callBacks);
OBJC_PUBLIC CFArrayRef CFArrayCreateCopy(CFAllocatorRef allocator, CFArrayRef array);
OBJC_PUBLIC CFMutableArrayRef CFArrayCreateMutable(CFAllocatorRef allocator, CFIndex capacity,
                                                   const CFArrayCallBacks *callBacks);
OBJC_PUBLIC CFMutableArrayRef CFArrayCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity,
                                                       CFArrayRef array);

OBJC_PUBLIC CFIndex CFArrayGetCount(CFArrayRef array);
OBJC_PUBLIC const void *CFArrayGetValueAtIndex(CFArrayRef array, CFIndex index);
OBJC_PUBLIC void CFArrayGetValues(CFArrayRef array, CFRange range, const void **values);
OBJC_PUBLIC CFIndex CFArrayGetFirstIndexOfValue(CFArrayRef array, CFRange range, const void *value);
OBJC_PUBLIC Boolean CFArrayContainsValue(CFArrayRef array, CFRange range, const void *value);

OBJC_PUBLIC void CFArrayAppendValue(CFMutableArrayRef array, const void *value);
OBJC_PUBLIC void CFArrayInsertValueAtIndex(CFMutableArrayRef array, CFIndex index,
                                           const void *value);
// The index may be the count, which appends.
OBJC_PUBLIC void CFArraySetValueAtIndex(CFMutableArrayRef array, CFIndex index, const void *value);
OBJC_PUBLIC void CFArrayRemoveValueAtIndex(CFMutableArrayRef array, CFIndex index);
OBJC_PUBLIC void CFArrayRemoveAllValues(CFMutableArrayRef array);
CF_IMPLICIT_BRIDGING_DISABLED

OBJC_END_DECLS

#endif
