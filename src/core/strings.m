#include "core/strings.h"

Cluster strings;
Class literal_class;

static void check_length(size_t length) {
    if (UNLIKELY(length > LONGEST_STRING))
        raise_error(NSMallocException, "NSString", "%zu characters are more than the limit of %d",
                    length, LONGEST_STRING);
}

FAST_PATH uint64_t bytes_at(const void *address, size_t size) {
    uint64_t bytes = 0;
    memcpy(&bytes, address, size);
    return bytes;
}

// The text is ASCII.
FAST_PATH NSString *tiny_with(Text text) {
    uint64_t bits = 0;
    size_t length = text.length;
    if (length >= 4 && !text.is_wide)
        bits = bytes_at(text.units, 4) | bytes_at(text_from(text, length - 4).units, 4)
                                             << 8 * (length - 4);
    else
        for (size_t i = 0; i < length; i++) bits |= (uint64_t)text_at(text, i) << 8 * i;
    bits = __builtin_bswap64(bits);
    bits = (bits & 0x7F007F007F007F00) >> 1 | (bits & 0x007F007F007F007F);
    bits = (bits & 0x3FFF00003FFF0000) >> 2 | (bits & 0x00003FFF00003FFF);
    bits = (bits & 0x0FFFFFFF00000000) >> 4 | (bits & 0x000000000FFFFFFF);
    return (NSString *)(bits << 8 | TINY_IS_MADE | length << 3 | TAG_STRING);
}

FAST_PATH NSString *create_with_fields(String fields, size_t inline_size) {
    NSString *string = class_createInstance(strings.concrete, inline_size);
    if (inline_size) fields.units = FIELDS(String, string) + 1;
    *FIELDS(String, string) = fields;
    return string;
}

NSString *string_create_blank(size_t length, bool is_wide) {
    check_length(length);
    size_t size = is_wide ? 2 * length : length + 1;
    String fields = {is_wide ? STRING_IS_WIDE : 0, length, 0, 0, NULL};
    if (LIKELY(size <= MOST_INLINE_BYTES)) return create_with_fields(fields, size);
    fields.flags |= STRING_OWNS_UNITS;
    fields.units = memory_take(size, 1, BYTES);
    ((char *)fields.units)[size - 1] = '\0';
    return create_with_fields(fields, 0);
}

NSString *string_create(Text text) {
    bool is_wide = text.is_wide && !autumn_plain_is_ascii(text);
    if (!is_wide && text.length <= LONGEST_TINY) return tiny_with(text);
    NSString *string = string_create_blank(text.length, is_wide);
    autumn_plain_copy(FIELDS(String, string)->units, is_wide, text);
    return string;
}

NSString *string_create_built(String *builder) {
    Text text = text_in(builder);
    if (text.length <= MOST_INLINE_BYTES || (text.is_wide && autumn_plain_is_ascii(text)))
        return string_create(text);
    size_t size = text.is_wide ? 2 * (size_t)text.length : text.length + 1;
    if (!collecting) builder->units = memory_resize(builder->units, 0, size, 1, BYTES);
    if (!text.is_wide) ((char *)builder->units)[text.length] = '\0';
    String fields = *builder;
    builder->flags = 0;
    return create_with_fields(fields, 0);
}

SLOW_PATH static NSString *create_decoding_slow(const void *bytes, size_t size, Encoding encoding) {
    BUILDER(builder);
    string_reserve(&builder, size, true);
    size_t length = autumn_plain_decode(bytes, size, encoding, builder.units);
    if (length == INVALID_TEXT) return nil;
    builder.length = length;
    return string_create_built(&builder);
}

NSString *string_create_decoding(const void *bytes, size_t size, Encoding encoding) {
    check_length(size);
    Text text = {bytes, size, false};
    return encoding < UTF_16 && autumn_plain_is_ascii(text)
               ? string_create(text)
               : create_decoding_slow(bytes, size, encoding);
}

NSString *string_create_leniently(const char *bytes, size_t size) {
    return string_create_decoding(bytes, size, UTF_8)
               ?: string_create_decoding(bytes, size, LATIN_1);
}

Encoding encoding_for(NSStringEncoding encoding, const char *where) {
    switch (encoding) {
    case NSASCIIStringEncoding: return ASCII;
    case NSISOLatin1StringEncoding: return LATIN_1;
    case NSUTF8StringEncoding: return UTF_8;
    case NSUTF16StringEncoding: return UTF_16;
    case NSUTF16BigEndianStringEncoding: return UTF_16_BIG;
    case NSUTF16LittleEndianStringEncoding: return UTF_16_LITTLE;
    }
    raise_error(NSInvalidArgumentException, where, "encoding %lu is not supported", encoding);
}

Text text_of_other(NSString *string, const NSRange *wanted, const char *where) {
    check_given(string, "the string", where);
    size_t length = [string length];
    NSRange range = wanted ? *wanted : (NSRange){0, length};
    check_range(range, length, where);
    if (!range.length) return ASCII_TEXT("");
    const String *copy = FIELDS(String, autorelease(string_create_blank(range.length, true)));
    [string getCharacters:copy->units range:range];
    return text_in(copy);
}

// Equal text must hash alike however it is stored, so it is taken in its narrowest form.
NSUInteger text_hash(Text text) {
    if (UNLIKELY(text.is_wide && autumn_plain_is_ascii(text))) {
        RELEASED_AT_END NSString *narrow = string_create(text);
        return [narrow hash];
    }
    if (!text.is_wide && text.length <= LONGEST_TINY) return tiny_hash(tiny_with(text));
    return (uint32_t)autumn_plain_hash(text.units, (size_t)text.length << text.is_wide);
}

// There is always room for a NUL beyond the capacity of units that the string owns.
void string_reserve(String *string, size_t length, bool is_wide) {
    Text old = text_in(string);
    bool widens = is_wide && !old.is_wide;
    if (length <= string->capacity && !widens) return;
    check_length(length);
    if (widens && !old.length && length <= string->capacity / 2) {
        string->flags |= STRING_IS_WIDE;
        string->capacity /= 2;
        return;
    }
    is_wide |= old.is_wide;
    size_t capacity = smaller(greater(greater(length, 2 * (size_t)old.length), 55), LONGEST_STRING);
    if (string->flags & STRING_OWNS_UNITS && !widens) {
        string->units = memory_resize(string->units, (size_t)old.length << is_wide, capacity + 1,
                                      1 << is_wide, BYTES);
    } else {
        void *units = memory_take(capacity + 1, 1 << is_wide, BYTES);
        autumn_plain_copy(units, is_wide, old);
        string_drop_units(string);
        string->units = units;
    }
    string->flags = STRING_OWNS_UNITS | (is_wide ? STRING_IS_WIDE : 0);
    string->capacity = capacity;
}

void string_replace(String *string, NSRange range, Text text) {
    size_t length = (size_t)string->length - range.length + text.length;
    string_reserve(string, length,
                   text.is_wide && !(string->flags & STRING_IS_WIDE) &&
                       !autumn_plain_is_ascii(text));
    Text own = text_in(string);
    char *gap = (char *)text_from(own, range.location).units;
    autumn_plain_copy(gap + ((size_t)text.length << own.is_wide), own.is_wide,
                      text_from(own, NSMaxRange(range)));
    autumn_plain_copy(gap, own.is_wide, text);
    string->length = length;
}
