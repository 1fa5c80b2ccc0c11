// A CFStringRef is an NSString.
#ifndef AUTUMN_CFSTRING_H
#define AUTUMN_CFSTRING_H

#include <CoreFoundation/CFBase.h>

OBJC_BEGIN_DECLS

typedef uint32_t CFStringEncoding;
enum {
    kCFStringEncodingUTF16 = 0x0100,
    kCFStringEncodingISOLatin1 = 0x0201,
    kCFStringEncodingASCII = 0x0600,
    kCFStringEncodingUTF8 = 0x08000100,
    kCFStringEncodingUTF16BE = 0x10000100,
    kCFStringEncodingUTF16LE = 0x14000100,
};

typedef CFOptionFlags CFStringCompareFlags;
enum {
    kCFCompareCaseInsensitive = 1,
    kCFCompareNonliteral = 16,
    kCFCompareNumerically = 64,
    kCFCompareDiacriticInsensitive = 128,
};

// A string that lasts for ever, from a UTF-8 literal.
#define CFSTR(literal) __CFStringMakeConstantString("" literal "")

CF_IMPLICIT_BRIDGING_ENABLED
OBJC_PUBLIC CFStringRef __CFStringMakeConstantString(const char *literal);
OBJC_PUBLIC CFTypeID CFStringGetTypeID(void);

// The first two give NULL for bytes that are not valid in the encoding.
OBJC_PUBLIC CFStringRef CFStringCreateWithCString(CFAllocatorRef allocator, const char *text,
                                                  CFStringEncoding encoding);
OBJC_PUBLIC CFStringRef CFStringCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes,
                                                CFIndex count, CFStringEncoding encoding,
                                                Boolean isExternalRepresentation);
OBJC_PUBLIC CFStringRef CFStringCreateWithCharacters(CFAllocatorRef allocator,
                                                     const UniChar *characters, CFIndex count);
OBJC_PUBLIC CFStringRef CFStringCreateWithFormat(CFAllocatorRef allocator, CFTypeRef ignoredOptions,
                                                 CFStringRef format, ...);
OBJC_PUBLIC CFStringRef CFStringCreateWithSubstring(CFAllocatorRef allocator, CFStringRef string,
                                                    CFRange range);
OBJC_PUBLIC CFStringRef CFStringCreateCopy(CFAllocatorRef allocator, CFStringRef string);
OBJC_PUBLIC CFMutableStringRef CFStringCreateMutable(CFAllocatorRef allocator, CFIndex capacity);
OBJC_PUBLIC CFMutableStringRef CFStringCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity,
                                                         CFStringRef string);

OBJC_PUBLIC CFIndex CFStringGetLength(CFStringRef string);
OBJC_PUBLIC UniChar CFStringGetCharacterAtIndex(CFStringRef string, CFIndex index);
OBJC_PUBLIC void CFStringGetCharacters(CFStringRef string, CFRange range, UniChar *buffer);
OBJC_PUBLIC Boolean CFStringGetCString(CFStringRef string, char *buffer, CFIndex size,
                                       CFStringEncoding encoding);
// NULL unless the string happens to be stored that way.
OBJC_PUBLIC const char *CFStringGetCStringPtr(CFStringRef string, CFStringEncoding encoding);
OBJC_PUBLIC CFIndex CFStringGetMaximumSizeForEncoding(CFIndex length, CFStringEncoding encoding);
OBJC_PUBLIC CFComparisonResult CFStringCompare(CFStringRef first, CFStringRef second,
                                               CFStringCompareFlags options);
OBJC_PUBLIC Boolean CFStringHasPrefix(CFStringRef string, CFStringRef prefix);
OBJC_PUBLIC Boolean CFStringHasSuffix(CFStringRef string, CFStringRef suffix);

OBJC_PUBLIC void CFStringAppend(CFMutableStringRef string, CFStringRef more);
OBJC_PUBLIC void CFStringAppendCString(CFMutableStringRef string, const char *more,
                                       CFStringEncoding encoding);
CF_IMPLICIT_BRIDGING_DISABLED

OBJC_END_DECLS

#endif
