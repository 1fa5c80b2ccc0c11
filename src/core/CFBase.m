#include "core/bridging.h"

#include <autumn/debug.h>

static void stop_if_null(CFTypeRef object, const char *where) {
    if (LIKELY(object)) return;
    fprintf(stderr, "autumn: %s was called with NULL\n", where);
    autumn_misuse();
    abort();
}

CFTypeRef CFRetain(CFTypeRef object) {
    stop_if_null(object, __func__);
    return owned(retain((id)object));
}

void CFRelease(CFTypeRef object) {
    stop_if_null(object, __func__);
    collecting ? (void)CFMakeCollectable(object) : release((id)object);
}

CFTypeRef CFMakeCollectable(CFTypeRef object) {
    if (collecting && !tag_of(object)) autumn_gc_release(object);
    return object;
}

CFTypeRef CFAutorelease(CFTypeRef object) {
    stop_if_null(object, __func__);
    return collecting ? CFMakeCollectable(object) : objc_autorelease((id)object);
}

CFIndex CFGetRetainCount(CFTypeRef object) {
    stop_if_null(object, __func__);
    if (tag_of(object) || (collecting && !autumn_gc_size(object))) return LONG_MAX;
    return (CFIndex)smaller(collecting ? autumn_gc_retain_count(object) : [(id)object retainCount],
                            LONG_MAX);
}

enum { OTHER_TYPE = 1, STRING_TYPE, ARRAY_TYPE, DICTIONARY_TYPE };

CFTypeID CFStringGetTypeID(void) { return STRING_TYPE; }

CFTypeID CFArrayGetTypeID(void) { return ARRAY_TYPE; }

CFTypeID CFDictionaryGetTypeID(void) { return DICTIONARY_TYPE; }

CFTypeID CFGetTypeID(CFTypeRef object) {
    stop_if_null(object, __func__);
    if ([(id)object isKindOfClass:[NSString class]]) return STRING_TYPE;
    if ([(id)object isKindOfClass:[NSArray class]]) return ARRAY_TYPE;
    return [(id)object isKindOfClass:[NSDictionary class]] ? DICTIONARY_TYPE : OTHER_TYPE;
}

Boolean CFEqual(CFTypeRef first, CFTypeRef second) {
    stop_if_null(first, __func__);
    stop_if_null(second, __func__);
    return objects_are_equal((id)first, (id)second);
}

CFHashCode CFHash(CFTypeRef object) {
    stop_if_null(object, __func__);
    return object_hash((id)object);
}

// C callers have no pool of their own.
CFStringRef CFCopyDescription(CFTypeRef object) {
    @autoreleasepool {
        return owned([[(id)object description] copy]);
    }
}

void CFShow(CFTypeRef object) {
    @autoreleasepool {
        fprintf(stderr, "%s\n", [[(id)object description] UTF8String] ?: "(null)");
    }
}

// A container holds by being scanned, so these leave external counts alone.
static const void *retain_item(CFAllocatorRef allocator, const void *item) {
    return retain((id)item);
}

static const void *copy_item(CFAllocatorRef allocator, const void *item) { return [(id)item copy]; }

static void release_item(CFAllocatorRef allocator, const void *item) { release((id)item); }

const CFArrayCallBacks kCFTypeArrayCallBacks = {0, retain_item, release_item, CFCopyDescription,
                                                CFEqual};
const CFDictionaryValueCallBacks kCFTypeDictionaryValueCallBacks = {0, retain_item, release_item,
                                                                    CFCopyDescription, CFEqual};
const CFDictionaryKeyCallBacks kCFTypeDictionaryKeyCallBacks = {
    0, retain_item, release_item, CFCopyDescription, CFEqual, CFHash};
const CFDictionaryKeyCallBacks kCFCopyStringDictionaryKeyCallBacks = {
    0, copy_item, release_item, CFCopyDescription, CFEqual, CFHash};
