#include "core/characters.h"
#include "core/strings.h"

NSRange text_find(Text text, Text part, NSStringCompareOptions options) {
    Match match = autumn_plain_find(text, part, options);
    if (UNLIKELY(match.start == INVALID_TEXT)) raise_out_of_memory(part.length, 1);
    return (NSRange){match.start, match.length};
}

// Cocoa leaves nil open. Here it sorts first.
FAST_PATH NSComparisonResult compare(Text text, NSString *other, NSStringCompareOptions options) {
    return other ? autumn_plain_compare(text, text_of(other), options) : NSOrderedDescending;
}

FAST_PATH bool has_affix(NSString *self, Text affix, bool is_suffix) {
    size_t length = string_length(self);
    NSRange range = {is_suffix ? length - affix.length : 0, affix.length};
    return affix.length && affix.length <= length &&
           autumn_plain_equal(slice_of(self, range), affix);
}

FAST_PATH NSRange within(NSRange range, NSRange found) {
    return (NSRange){found.location + (found.length ? range.location : 0), found.length};
}

@implementation NSString (Searching)

- (BOOL)isEqualToString:(NSString *)other {
    return other && strings_are_equal(self, other);
}

- (NSComparisonResult)compare:(NSString *)other {
    if (!is_tiny(self) || !is_tiny(other)) return compare(text_of(self), other, 0);
    return (tiny_value(self) > tiny_value(other)) - (tiny_value(self) < tiny_value(other));
}

- (NSComparisonResult)compare:(NSString *)other options:(NSStringCompareOptions)options {
    return compare(text_of(self), other, options);
}

- (NSComparisonResult)compare:(NSString *)other
                      options:(NSStringCompareOptions)options
                        range:(NSRange)range {
    return compare(slice_of(self, range), other, options);
}

- (NSComparisonResult)caseInsensitiveCompare:(NSString *)other {
    return compare(text_of(self), other, NSCaseInsensitiveSearch);
}

- (BOOL)hasPrefix:(NSString *)prefix {
    return has_affix(self, text_of(prefix), false);
}

- (BOOL)hasSuffix:(NSString *)suffix {
    return has_affix(self, text_of(suffix), true);
}

- (BOOL)containsString:(NSString *)part {
    return text_find(text_of(self), text_of(part), 0).length != 0;
}

- (NSRange)rangeOfString:(NSString *)part {
    return text_find(text_of(self), text_of(part), 0);
}

- (NSRange)rangeOfString:(NSString *)part options:(NSStringCompareOptions)options {
    return text_find(text_of(self), text_of(part), options);
}

- (NSRange)rangeOfString:(NSString *)part
                 options:(NSStringCompareOptions)options
                   range:(NSRange)range {
    return within(range, text_find(slice_of(self, range), text_of(part), options));
}

- (NSRange)rangeOfCharacterFromSet:(NSCharacterSet *)set {
    return [self rangeOfCharacterFromSet:set options:0];
}

- (NSRange)rangeOfCharacterFromSet:(NSCharacterSet *)set options:(NSStringCompareOptions)options {
    return [self rangeOfCharacterFromSet:set options:options range:(NSRange){0, [self length]}];
}

- (NSRange)rangeOfCharacterFromSet:(NSCharacterSet *)set
                           options:(NSStringCompareOptions)options
                             range:(NSRange)range {
    check_given(set, "the set", __func__);
    return within(range, characters_find(set, slice_of(self, range), true, options));
}

- (NSRange)rangeOfComposedCharacterSequenceAtIndex:(NSUInteger)index {
    Text text = text_of(self);
    check_index(index, text.length, __func__);
    Match sequence = autumn_plain_sequence_at(text, index);
    return (NSRange){sequence.start, sequence.length};
}

@end
