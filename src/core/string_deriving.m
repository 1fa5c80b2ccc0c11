// Strings that are made from other strings.
#include "core/arrays.h"
#include "core/characters.h"
#include "core/strings.h"

#include <utf8proc.h>

FAST_PATH NSString *substring(Text text, NSRange range, const char *where) {
    check_range(range, text.length, where);
    return autorelease(string_create(text_slice(text, range.location, range.length)));
}

static NSString *replaced(Text text, NSRange range, Text replacement) {
    BUILDER(builder);
    string_reserve(&builder, (size_t)text.length - range.length + replacement.length,
                   text.is_wide || replacement.is_wide);
    string_append(&builder, text_slice(text, 0, range.location));
    string_append(&builder, replacement);
    if (NSMaxRange(range) < text.length)
        string_append(&builder, text_from(text, NSMaxRange(range)));
    return autorelease(string_create_built(&builder));
}

// The matches are found from the end, and then have to be used from the start.
static size_t append_replacing_backward(String *builder, Text text, Text part, Text replacement,
                                        NSStringCompareOptions options) {
    AT_SCOPE_END(vector_drop) Vector edges = {.contents = BYTES};
    for (Text rest = text; !(options & NSAnchoredSearch && edges.count);) {
        NSRange found = text_find(rest, part, options);
        if (!found.length) break;
        vector_add(&edges, (void *)NSMaxRange(found));
        vector_add(&edges, (void *)found.location);
        rest.length = found.location;
    }
    size_t done = 0;
    for (size_t i = edges.count; i; i -= 2) {
        string_append(builder, text_slice(text, done, (size_t)edges.items[i - 1] - done));
        string_append(builder, replacement);
        done = (size_t)edges.items[i - 2];
    }
    string_append(builder, text_from(text, done));
    return edges.count / 2;
}

size_t string_append_replacing(String *builder, Text text, Text part, Text replacement,
                               NSStringCompareOptions options) {
    if (options & NSBackwardsSearch)
        return append_replacing_backward(builder, text, part, replacement, options);
    size_t count = 0;
    for (; !(options & NSAnchoredSearch && count); count++) {
        NSRange found = text_find(text, part, options);
        if (!found.length) break;
        string_append(builder, text_slice(text, 0, found.location));
        string_append(builder, replacement);
        text = text_from(text, NSMaxRange(found));
    }
    string_append(builder, text);
    return count;
}

// The separators are the set's characters if there is a set.
FAST_PATH NSArray *split(Text text, Text separator, NSCharacterSet *set) {
    OBJECTS(parts);
    for (;;) {
        NSRange found =
            set ? characters_find(set, text, true) : text_find(text, separator, NSLiteralSearch);
        vector_add(&parts,
                   string_create(text_slice(text, 0, smaller(found.location, text.length))));
        if (!found.length) return autorelease(array_create_built(&parts));
        text = text_from(text, NSMaxRange(found));
    }
}

static NSString *with_case(Text text, Casing casing) {
    BUILDER(builder);
    string_reserve(&builder, (size_t)text.length * (text.is_wide ? 3 : 1), text.is_wide);
    builder.length = autumn_plain_change_case(text, casing, builder.units);
    return autorelease(string_create_built(&builder));
}

static void free_variable(uint8_t **bytes) { free(*bytes); }

// A string with half a surrogate pair has no normal form, and stays as it is.
static NSString *normalized(NSString *self, utf8proc_option_t form) {
    NSData *data = text_of(self).is_wide ? [self dataUsingEncoding:NSUTF8StringEncoding] : nil;
    if (!data) return autorelease([self copy]);
    AT_SCOPE_END(free_variable) uint8_t *bytes = NULL;
    ssize_t size =
        utf8proc_map([data bytes], (ssize_t)[data length], &bytes, form | UTF8PROC_STABLE);
    if (size < 0) raise_out_of_memory([data length], sizeof(int32_t));
    return autorelease(string_create_decoding(bytes, size, UTF_8));
}

@implementation NSString (Deriving)

- (NSString *)substringFromIndex:(NSUInteger)index {
    Text text = text_of(self);
    return substring(text, (NSRange){index, text.length - smaller(index, text.length)}, __func__);
}

- (NSString *)substringToIndex:(NSUInteger)index {
    return substring(text_of(self), (NSRange){0, index}, __func__);
}

- (NSString *)substringWithRange:(NSRange)range {
    return substring(text_of(self), range, __func__);
}

- (NSString *)stringByAppendingString:(NSString *)more {
    Text text = text_of(self);
    return replaced(text, (NSRange){text.length, 0}, text_of(more));
}

- (NSString *)stringByAppendingFormat:(NSString *)format, ... {
    BUILDER(builder);
    string_append(&builder, text_of(self));
    (void)WITH_ARGUMENTS(format, (string_append_format(&builder, format, arguments), 0));
    return autorelease(string_create_built(&builder));
}

- (NSString *)stringByReplacingCharactersInRange:(NSRange)range withString:(NSString *)replacement {
    Text text = text_of(self);
    check_range(range, text.length, __func__);
    return replaced(text, range, text_of(replacement));
}

- (NSString *)stringByReplacingOccurrencesOfString:(NSString *)part
                                        withString:(NSString *)replacement {
    BUILDER(builder);
    string_append_replacing(&builder, text_of(self), text_of(part), text_of(replacement), 0);
    return autorelease(string_create_built(&builder));
}

- (NSString *)stringByReplacingOccurrencesOfString:(NSString *)part
                                        withString:(NSString *)replacement
                                           options:(NSStringCompareOptions)options
                                             range:(NSRange)range {
    RELEASED_AT_END NSMutableString *changed = [self mutableCopy];
    [changed replaceOccurrencesOfString:part withString:replacement options:options range:range];
    return autorelease([changed copy]);
}

- (NSString *)stringByTrimmingCharactersInSet:(NSCharacterSet *)set {
    check_given(set, "the set", __func__);
    Text text = text_of(self);
    text = text_from(text, smaller(characters_find(set, text, false).location, text.length));
    for (size_t end = text.length; end && [set longCharacterIsMember:text_previous(text, &end)];)
        text.length = end;
    return autorelease(string_create(text));
}

- (NSArray *)componentsSeparatedByString:(NSString *)separator {
    return split(text_of(self), text_of(separator), nil);
}

- (NSArray *)componentsSeparatedByCharactersInSet:(NSCharacterSet *)separators {
    check_given(separators, "the set", __func__);
    return split(text_of(self), ASCII_TEXT(""), separators);
}

- (NSString *)uppercaseString {
    return with_case(text_of(self), UPPER_CASE);
}

- (NSString *)lowercaseString {
    return with_case(text_of(self), LOWER_CASE);
}

- (NSString *)capitalizedString {
    return with_case(text_of(self), CAPITALS);
}

- (NSString *)precomposedStringWithCanonicalMapping {
    return normalized(self, UTF8PROC_COMPOSE);
}

- (NSString *)decomposedStringWithCanonicalMapping {
    return normalized(self, UTF8PROC_DECOMPOSE);
}

@end
