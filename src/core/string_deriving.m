// Strings that are made from other strings.
#include "core/arrays.h"
#include "core/characters.h"
#include "core/strings.h"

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
            set ? characters_find(set, text, true, 0) : text_find(text, separator, NSLiteralSearch);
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

static NSString *normalized(Text text, bool composes) {
    if (!text.is_wide) return autorelease(string_create(text));
    BUILDER(builder);
    string_reserve(&builder, 2 * autumn_plain_normalize(text, composes, NULL), true);
    builder.length = autumn_plain_normalize(text, composes, builder.units);
    return autorelease(string_create_built(&builder));
}

@implementation NSString (Deriving)

- (NSString *)substringFromIndex:(NSUInteger)index {
    NSRange rest = {index, greater(string_length(self), index) - index};
    return autorelease(string_create(slice_of(self, rest)));
}

- (NSString *)substringToIndex:(NSUInteger)index {
    return autorelease(string_create(slice_of(self, NSMakeRange(0, index))));
}

- (NSString *)substringWithRange:(NSRange)range {
    return autorelease(string_create(slice_of(self, range)));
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
    text = text_from(text, smaller(characters_find(set, text, false, 0).location, text.length));
    if (text.length) text.length = NSMaxRange(characters_find(set, text, false, NSBackwardsSearch));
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
    return normalized(text_of(self), true);
}

- (NSString *)decomposedStringWithCanonicalMapping {
    return normalized(text_of(self), false);
}

@end
