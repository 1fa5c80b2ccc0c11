// Core Foundation serves plain C, which has no autorelease pool.
#include "check.h"
#include <CoreFoundation/CoreFoundation.h>
#include <objc/objc-arc.h>

int main(void) {
    CFMutableDictionaryRef ages = CFDictionaryCreateMutable(NULL, 0, &kCFTypeDictionaryKeyCallBacks,
                                                            &kCFTypeDictionaryValueCallBacks);
    CFStringRef name = CFStringCreateWithFormat(NULL, NULL, CFSTR("%@ the %dnd"), CFSTR("Zoë"), 2);
    CFArrayRef names = CFArrayCreate(NULL, (const void **)&name, 1, &kCFTypeArrayCallBacks);
    CFDictionarySetValue(ages, name, names);
    CHECK(CFGetRetainCount(name) == 3 && CFDictionaryGetValue(ages, CFSTR("Zoë the 2nd")) == names);
    CFRelease(names);
    CFStringRef description = CFCopyDescription(ages);
    CHECK(CFStringHasPrefix(description, CFSTR("{")));
    CFRelease(description);
    CFRelease(ages);

    char bytes[32];
    CHECK(CFStringGetCString(name, bytes, sizeof bytes, kCFStringEncodingUTF8));
    CHECK_TEXT(bytes, "Zoë the 2nd");
    CHECK(CFGetRetainCount(name) == 1 && objc_arc_autorelease_count_np() == 0);
    CFRelease(name);
}
