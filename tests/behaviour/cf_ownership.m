// Core Foundation's counts, the bridged casts, and strings.
#include "support/behaviour.h"

// An address that the collector does not see, so that only the count keeps its object.
static uintptr_t hidden;
static void hide(CFTypeRef object) { hidden = ~(uintptr_t)object; }
static CFTypeRef revealed(void) { return (CFTypeRef)~hidden; }

static void check_counts(void) {
    LEAVES(1, hide(CFBridgingRetain(item(1))));
    LEAVES(1, EXPECT(CFGetRetainCount(revealed()) == 1 && CFRetain(revealed()) == revealed()));
    LEAVES(1, EXPECT(CFGetRetainCount(revealed()) == 2); CFRelease(revealed()));
    LEAVES(0, CFRelease(revealed()));
    LEAVES(1, hide(CFBridgingRetain(item(2))));
    LEAVES(0, SAME(CFBridgingRelease(revealed()), item(2)));
    LEAVES(0, SAME(OBJECT(CFAutorelease(CFBridgingRetain(item(3)))), item(3)));
    EXPECT(!CFBridgingRetain(nil) && !CFBridgingRelease(NULL));
    for (id lasting in @[ @"short", @"a longer literal", [Item class] ]) {
        CFRelease(CFRetain(POINTER(lasting)));
        EXPECT(CFGetRetainCount(POINTER(lasting)) == LONG_MAX);
    }
}

static void check_casts(void) {
    LEAVES(0, hide((__bridge CFTypeRef)item(1)));
#if __has_feature(objc_arc)
    LEAVES(1, hide((__bridge_retained CFTypeRef)item(1)));
    LEAVES(1, SAME((__bridge id)revealed(), item(1)));
    LEAVES(0, SAME((__bridge_transfer id)revealed(), item(1)));
#else
    // One spelling serves a counted and a collected process.
    LEAVES(1, hide(CFBridgingRetain(item(1))));
    LEAVES(0, SAME([NSMakeCollectable(revealed()) autorelease], item(1)));
    LEAVES(0, SAME([(id)CFMakeCollectable(CFBridgingRetain(item(2))) autorelease], item(2)));
    EXPECT(!CFMakeCollectable(NULL) && !NSMakeCollectable(NULL));
#endif
}

static void retain_null(void) { CFRetain(POINTER(nothing)); }
static void release_null(void) { CFRelease(POINTER(nothing)); }
static void show(void) { CFShow(POINTER(@"shown")); }

static void check_any_object(void) {
    EXPECT(CFEqual(POINTER(@1), POINTER(@1.0)) && !CFEqual(POINTER(@1), POINTER(@2)));
    EXPECT(CFHash(POINTER(item(7))) == 7);
    EXPECT(mentions(CFBridgingRelease(CFCopyDescription(POINTER(item(7)))), "item7"));
    CFTypeID string = CFStringGetTypeID(), array = CFArrayGetTypeID();
    CFTypeID dictionary = CFDictionaryGetTypeID(), other = CFGetTypeID(POINTER(item(1)));
    EXPECT(string != array && array != dictionary && dictionary != string);
    EXPECT(other != string && other != array && other != dictionary);
    EXPECT(CFGetTypeID(POINTER(@"a")) == string &&
           CFGetTypeID(POINTER(mutable_text(@"a"))) == string);
    EXPECT(CFGetTypeID(POINTER(@[])) == array && CFGetTypeID(POINTER(@{})) == dictionary);
}

#define CREATED(...) CFBridgingRelease(__VA_ARGS__)

static void check_making_strings(void) {
    const UniChar units[] = {'a', 0x2192};
    CFAllocatorRef allocator = kCFAllocatorDefault;
    SAME(OBJECT(CFSTR("é and more")), @"é and more");
    SAME(CREATED(CFStringCreateWithCString(allocator, "é", kCFStringEncodingUTF8)), @"é");
    SAME(CREATED(CFStringCreateWithCString(NULL, "\xe9", kCFStringEncodingISOLatin1)), @"é");
    EXPECT(!CFStringCreateWithCString(NULL, "\xe9", kCFStringEncodingUTF8));
    EXPECT(!CFStringCreateWithBytes(NULL, (UInt8 *)"\xe9", 1, kCFStringEncodingASCII, false));
    UInt8 *big = (UInt8 *)"\xfe\xff\x21\x92";
    SAME(CREATED(CFStringCreateWithBytes(NULL, big, 4, kCFStringEncodingUTF16, true)), @"→");
    SAME(CREATED(CFStringCreateWithBytes(NULL, big + 2, 2, kCFStringEncodingUTF16BE, false)), @"→");
    SAME(CREATED(CFStringCreateWithBytes(NULL, (UInt8 *)units, 4, kCFStringEncodingUTF16LE, false)),
         @"a→");
    SAME(CREATED(CFStringCreateWithBytes(NULL, (UInt8 *)units, 4, kCFStringEncodingUTF16, false)),
         @"a→");
    SAME(CREATED(CFStringCreateWithCharacters(NULL, units, 2)), @"a→");
    SAME(CREATED(CFStringCreateWithFormat(NULL, NULL, CFSTR("%d %@"), 1, CFSTR("x"))), @"1 x");
    SAME(CREATED(CFStringCreateWithSubstring(NULL, CFSTR("abcd"), CFRangeMake(1, 2))), @"bc");

    CFMutableStringRef text = CFStringCreateMutable(NULL, 0);
    CFStringAppend(text, CFSTR("a"));
    CFStringAppendCString(text, "é", kCFStringEncodingUTF8);
    CFStringRef copy = CFStringCreateCopy(NULL, text);
    CFMutableStringRef changeable = CFStringCreateMutableCopy(NULL, 0, copy);
    [(__bridge NSMutableString *)text appendString:@"!"];
    CFStringAppend(changeable, changeable);
    let_garbage_die();
    EXPECT(CFGetRetainCount(text) == 1);
    SAME(CREATED(text), @"aé!");
    SAME(CREATED(copy), @"aé");
    SAME(CREATED(changeable), @"aéaé");
}

static void check_reading_strings(void) {
    CFStringRef text = (__bridge CFStringRef) @"café";
    UniChar units[2];
    CFStringGetCharacters(text, CFRangeMake(2, 2), units);
    EXPECT(CFStringGetLength(text) == 4 && CFStringGetCharacterAtIndex(text, 3) == 0xe9);
    EXPECT(units[0] == 'f' && units[1] == 0xe9);
    char buffer[8];
    EXPECT(CFStringGetCString(text, buffer, 6, kCFStringEncodingUTF8) && is_text(buffer, "café"));
    EXPECT(!CFStringGetCString(text, buffer, 5, kCFStringEncodingUTF8));
    EXPECT(!CFStringGetCString(text, buffer, 8, kCFStringEncodingASCII));
    const char *direct = CFStringGetCStringPtr(text, kCFStringEncodingUTF8);
    EXPECT((!direct || is_text(direct, "café")) &&
           !CFStringGetCStringPtr(text, kCFStringEncodingASCII));
    EXPECT(CFStringGetMaximumSizeForEncoding(4, kCFStringEncodingUTF8) >= 12);
    EXPECT(CFStringGetMaximumSizeForEncoding(4, kCFStringEncodingUTF16) >= 8);
    EXPECT(CFStringHasPrefix(text, CFSTR("ca")) && !CFStringHasPrefix(text, CFSTR("é")));
    EXPECT(CFStringHasSuffix(text, CFSTR("é")) && !CFStringHasSuffix(text, CFSTR("ca")));
    EXPECT(CFStringCompare(text, CFSTR("d"), 0) == kCFCompareLessThan);
    EXPECT(CFStringCompare(text, CFSTR("CAFÉ"), kCFCompareCaseInsensitive) == kCFCompareEqualTo);
    EXPECT(CFStringCompare(text, CFSTR("cafe\u0301"), 0) == kCFCompareGreaterThan);
    EXPECT(CFStringCompare(text, CFSTR("cafe\u0301"), kCFCompareNonliteral) == kCFCompareEqualTo);
    EXPECT(CFStringCompare(text, CFSTR("cafe"), kCFCompareDiacriticInsensitive) == 0);
    EXPECT(CFStringCompare(CFSTR("10"), CFSTR("9"), kCFCompareNumerically) ==
           kCFCompareGreaterThan);
}

int main(void) {
    check_stops(retain_null, "CFRetain");
    check_stops(release_null, "CFRelease");
    EXPECT(is_text(run_in_child(show).errors, "shown\n"));
    RUN(check_counts);
    RUN(check_casts);
    RUN(check_any_object);
    RUN(check_making_strings);
    RUN(check_reading_strings);
    return failures;
}
