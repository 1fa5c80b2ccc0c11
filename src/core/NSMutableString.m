#include "core/strings.h"

@interface AutumnMutableString : NSMutableString {
    String fields;
}
@end

// The text may be the string's own.
static void replace_own(NSMutableString *self, NSRange range, Text text, const char *where) {
    String *fields = FIELDS(String, self);
    check_range(range, fields->length, where);
    if (LIKELY(text.units != fields->units)) return string_replace(fields, range, text);
    RELEASED_AT_END NSString *copy = string_create(text);
    string_replace(fields, range, text_of(copy));
}

static void replace(NSMutableString *self, NSRange range, Text text, const char *where) {
    if (cluster_has_mutable(&strings, self)) return replace_own(self, range, text, where);
    RELEASED_AT_END NSString *replacement = string_create(text);
    [self replaceCharactersInRange:range withString:replacement];
}

FAST_PATH void append(NSMutableString *self, Text text, const char *where) {
    if (cluster_has_mutable(&strings, self) && text.units != FIELDS(String, self)->units)
        return string_append(FIELDS(String, self), text);
    replace(self, (NSRange){[self length], 0}, text, where);
}

@implementation NSMutableString

+ (void)load {
    strings.abstract_mutable = self;
}

+ (instancetype)stringWithCapacity:(NSUInteger)capacity {
    return autorelease(cluster_init(&strings, [self alloc], capacity));
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    if (!cluster_has_mutable(&strings, self)) return self;
    string_reserve(FIELDS(String, self), sensible_capacity(capacity), false);
    return self;
}

- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)replacement {
    check_concrete(&strings, self, __func__);
    replace_own(self, range, text_of(replacement), __func__);
}

- (void)appendString:(NSString *)more {
    append(self, text_of(more), __func__);
}

// The string may be among the arguments, so it changes only at the end.
- (void)appendFormat:(NSString *)format, ... {
    BUILDER(more);
    (void)WITH_ARGUMENTS(format, (string_append_format(&more, format, arguments), 0));
    append(self, text_in(&more), __func__);
}

- (void)insertString:(NSString *)more atIndex:(NSUInteger)index {
    replace(self, (NSRange){index, 0}, text_of(more), __func__);
}

- (void)deleteCharactersInRange:(NSRange)range {
    replace(self, range, ASCII_TEXT(""), __func__);
}

- (void)setString:(NSString *)string {
    replace(self, (NSRange){0, [self length]}, text_of(string), __func__);
}

- (NSUInteger)replaceOccurrencesOfString:(NSString *)part
                              withString:(NSString *)replacement
                                 options:(NSStringCompareOptions)options
                                   range:(NSRange)range {
    Text text = text_of(self);
    check_range(range, text.length, __func__);
    BUILDER(changed);
    size_t count = string_append_replacing(&changed, text_slice(text, range.location, range.length),
                                           text_of(part), text_of(replacement), options);
    if (count) replace(self, range, text_in(&changed), __func__);
    return count;
}

@end

@implementation AutumnMutableString

+ (void)load {
    strings.concrete_mutable = self;
}

- (void)dealloc {
    string_drop_units(FIELDS(String, self));
    object_dispose(self);
}

@end
