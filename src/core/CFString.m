#include "core/bridging.h"
#include "core/interned.h"

static NSStringEncoding cocoa_encoding(CFStringEncoding encoding, const char *where) {
    switch (encoding) {
    case kCFStringEncodingASCII: return NSASCIIStringEncoding;
    case kCFStringEncodingISOLatin1: return NSISOLatin1StringEncoding;
    case kCFStringEncodingUTF8: return NSUTF8StringEncoding;
    case kCFStringEncodingUTF16: return NSUTF16StringEncoding;
    case kCFStringEncodingUTF16BE: return NSUTF16BigEndianStringEncoding;
    case kCFStringEncodingUTF16LE: return NSUTF16LittleEndianStringEncoding;
    }
    raise_error(NSInvalidArgumentException, where, "encoding %#x is not supported", encoding);
}

// Made as the compiler makes a literal, so that it has no count.
static id create_constant(const char *literal) {
    RELEASED_AT_END NSString *string = string_create_leniently(literal, strlen(literal));
    if (is_tiny(string)) return (id)((uintptr_t)string & ~(uintptr_t)TINY_IS_MADE);
    Text text = text_of(string);
    id constant = calloc(1, sizeof(Class) + sizeof(String) + ((text.length + 1) << text.is_wide));
    if (!constant) raise_out_of_memory(text.length, 1);
    String *fields = FIELDS(String, objc_constructInstance(literal_class, constant));
    *fields = (String){text.is_wide ? STRING_IS_WIDE : 0, text.length, 0, 0, fields + 1};
    autumn_plain_copy(fields->units, text.is_wide, text);
    return constant;
}

CFStringRef __CFStringMakeConstantString(const char *literal) {
    static Interned constants;
    return intern(&constants, literal, strlen(literal), create_constant);
}

CFStringRef CFStringCreateWithCString(CFAllocatorRef allocator, const char *text,
                                      CFStringEncoding encoding) {
    NSStringEncoding wanted = cocoa_encoding(encoding, __func__);
    return owned([[NSString alloc] initWithCString:text encoding:wanted]);
}

CFStringRef CFStringCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex count,
                                    CFStringEncoding encoding, Boolean isExternalRepresentation) {
    NSStringEncoding wanted = cocoa_encoding(encoding, __func__);
    if (wanted == NSUTF16StringEncoding && !isExternalRepresentation)
        wanted = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? NSUTF16LittleEndianStringEncoding
                                                           : NSUTF16BigEndianStringEncoding;
    size_t length = count_from(count, __func__);
    return owned([[NSString alloc] initWithBytes:bytes length:length encoding:wanted]);
}

CFStringRef CFStringCreateWithCharacters(CFAllocatorRef allocator, const UniChar *characters,
                                         CFIndex count) {
    size_t length = count_from(count, __func__);
    return owned([[NSString alloc] initWithCharacters:characters length:length]);
}

CFStringRef CFStringCreateWithFormat(CFAllocatorRef allocator, CFTypeRef ignoredOptions,
                                     CFStringRef format, ...) {
    @autoreleasepool {
        return owned(WITH_ARGUMENTS(format, string_create_formatted((id)format, arguments)));
    }
}

CFStringRef CFStringCreateWithSubstring(CFAllocatorRef allocator, CFStringRef string,
                                        CFRange range) {
    Text text = text_of((id)string);
    check_range(range_from(range), text.length, __func__);
    return owned(string_create(text_slice(text, range.location, range.length)));
}

CFStringRef CFStringCreateCopy(CFAllocatorRef allocator, CFStringRef string) {
    return owned([(id)string copy]);
}

CFMutableStringRef CFStringCreateMutable(CFAllocatorRef allocator, CFIndex capacity) {
    return (CFMutableStringRef)owned([NSMutableString new]);
}

CFMutableStringRef CFStringCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity,
                                             CFStringRef string) {
    return (CFMutableStringRef)owned([(id)string mutableCopy]);
}

CFIndex CFStringGetLength(CFStringRef string) { return (CFIndex)[(NSString *)string length]; }

UniChar CFStringGetCharacterAtIndex(CFStringRef string, CFIndex index) {
    return [(NSString *)string characterAtIndex:index];
}

void CFStringGetCharacters(CFStringRef string, CFRange range, UniChar *buffer) {
    [(NSString *)string getCharacters:buffer range:range_from(range)];
}

Boolean CFStringGetCString(CFStringRef string, char *buffer, CFIndex size,
                           CFStringEncoding encoding) {
    return [(NSString *)string getCString:buffer
                                maxLength:count_from(size, __func__)
                                 encoding:cocoa_encoding(encoding, __func__)];
}

const char *CFStringGetCStringPtr(CFStringRef string, CFStringEncoding encoding) {
    const String *fields = cluster_has_mutable(&strings, string) ? NULL : string_fields(string);
    bool is_narrow = encoding_for(cocoa_encoding(encoding, __func__), __func__) < UTF_16;
    return fields && is_narrow && !text_in(fields).is_wide ? fields->units : NULL;
}

CFIndex CFStringGetMaximumSizeForEncoding(CFIndex length, CFStringEncoding wanted) {
    Encoding encoding = encoding_for(cocoa_encoding(wanted, __func__), __func__);
    CFIndex size, each = encoding == UTF_8 ? 3 : encoding < UTF_8 ? 1 : 2;
    return length < 0 || __builtin_mul_overflow(length, each, &size) ? kCFNotFound : size;
}

// The flags have Cocoa's values, but here the default is literal.
CFComparisonResult CFStringCompare(CFStringRef first, CFStringRef second,
                                   CFStringCompareFlags options) {
    NSStringCompareOptions literal = options & kCFCompareNonliteral ? 0 : NSLiteralSearch;
    return [(NSString *)first compare:(NSString *)second
                              options:(options & ~kCFCompareNonliteral) | literal];
}

Boolean CFStringHasPrefix(CFStringRef string, CFStringRef prefix) {
    return [(NSString *)string hasPrefix:(NSString *)prefix];
}

Boolean CFStringHasSuffix(CFStringRef string, CFStringRef suffix) {
    return [(NSString *)string hasSuffix:(NSString *)suffix];
}

void CFStringAppend(CFMutableStringRef string, CFStringRef more) {
    [(NSMutableString *)string appendString:(NSString *)more];
}

void CFStringAppendCString(CFMutableStringRef string, const char *more, CFStringEncoding encoding) {
    NSStringEncoding wanted = cocoa_encoding(encoding, __func__);
    RELEASED_AT_END NSString *piece = [[NSString alloc] initWithCString:more encoding:wanted];
    if (!piece)
        raise_error(NSInvalidArgumentException, __func__, "the text is not valid in its encoding");
    [(NSMutableString *)string appendString:piece];
}
