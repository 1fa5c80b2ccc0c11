// A CFDictionaryRef is an NSDictionary. These functions retain a key where the methods copy it.
// Callbacks work as they do for arrays.
#ifndef AUTUMN_CFDICTIONARY_H
#define AUTUMN_CFDICTIONARY_H

#include <CoreFoundation/CFArray.h>

OBJC_BEGIN_DECLS

typedef const struct CF_BRIDGED_TYPE(NSDictionary) __CFDictionary *CFDictionaryRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableDictionary) __CFDictionary *CFMutableDictionaryRef;

typedef struct {
    CFIndex version;
    const void *(*retain)(CFAllocatorRef allocator, const void *key);
    void (*release)(CFAllocatorRef allocator, const void *key);
    CFStringRef (*copyDescription)(const void *key);
    Boolean (*equal)(const void *first, const void *second);
    CFHashCode (*hash)(const void *key);
} CFDictionaryKeyCallBacks;
typedef CFArrayCallBacks CFDictionaryValueCallBacks;
OBJC_PUBLIC extern const CFDictionaryKeyCallBacks kCFTypeDictionaryKeyCallBacks;
OBJC_PUBLIC extern const CFDictionaryKeyCallBacks kCFCopyStringDictionaryKeyCallBacks;
OBJC_PUBLIC extern const CFDictionaryValueCallBacks kCFTypeDictionaryValueCallBacks;

typedef void (*CFDictionaryApplierFunction)(const void *key, const void *value, void *context);

CF_IMPLICIT_BRIDGING_ENABLED
OBJC_PUBLIC CFTypeID CFDictionaryGetTypeID(void);
OBJC_PUBLIC CFDictionaryRef CFDictionaryCreate(CFAllocatorRef allocator, const void **keys,
                                               const void **values, CFIndex count,
                                               const CFDictionaryKeyCallBacks *keyCallBacks,
                                               const CFDictionaryValueCallBacks *valueCallBacks);
OBJC_PUBLIC CFDictionaryRef CFDictionaryCreateCopy(CFAllocatorRef allocator,
                                                   CFDictionaryRef dictionary);
OBJC_PUBLIC CFMutableDictionaryRef CFDictionaryCreateMutable(
    CFAllocatorRef allocator, CFIndex capacity, const CFDictionaryKeyCallBacks *keyCallBacks,
    const CFDictionaryValueCallBacks *valueCallBacks);
OBJC_PUBLIC CFMutableDictionaryRef CFDictionaryCreateMutableCopy(CFAllocatorRef allocator,
                                                                 CFIndex capacity,
                                                                 CFDictionaryRef dictionary);

OBJC_PUBLIC CFIndex CFDictionaryGetCount(CFDictionaryRef dictionary);
OBJC_PUBLIC const void *CFDictionaryGetValue(CFDictionaryRef dictionary, const void *key);
OBJC_PUBLIC Boolean CFDictionaryGetValueIfPresent(CFDictionaryRef dictionary, const void *key,
                                                  const void **value);
OBJC_PUBLIC Boolean CFDictionaryContainsKey(CFDictionaryRef dictionary, const void *key);
OBJC_PUBLIC void CFDictionaryGetKeysAndValues(CFDictionaryRef dictionary, const void **keys,
                                              const void **values);
OBJC_PUBLIC void CFDictionaryApplyFunction(CFDictionaryRef dictionary,
                                           CFDictionaryApplierFunction applier, void *context);

// Add does nothing if the key is present, and Replace does nothing if it is absent.
OBJC_PUBLIC void CFDictionarySetValue(CFMutableDictionaryRef dictionary, const void *key,
                                      const void *value);
OBJC_PUBLIC void CFDictionaryAddValue(CFMutableDictionaryRef dictionary, const void *key,
                                      const void *value);
OBJC_PUBLIC void CFDictionaryReplaceValue(CFMutableDictionaryRef dictionary, const void *key,
                                          const void *value);
OBJC_PUBLIC void CFDictionaryRemoveValue(CFMutableDictionaryRef dictionary, const void *key);
OBJC_PUBLIC void CFDictionaryRemoveAllValues(CFMutableDictionaryRef dictionary);
CF_IMPLICIT_BRIDGING_DISABLED

OBJC_END_DECLS

#endif
