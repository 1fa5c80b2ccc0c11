// Strings, as collections of characters. An index counts UTF-16 units, as in Foundation.
#include "smalltalk/collections.h"
#include "smalltalk/numbers.h"

static NSComparisonResult order_of(NSString *string, id other) {
    return [string compare:expect_string(other)];
}

// How many digits follow the index.
static size_t count_digits(NSString *text, size_t start) {
    size_t end = start;
    while (end < [text length] && is_digit([text characterAtIndex:end])) end++;
    return end - start;
}

static bool has_one_of(NSString *text, size_t index, const char *letters) {
    unichar unit = index < [text length] ? [text characterAtIndex:index] : 0;
    return unit && unit < 0x80 && strchr(letters, unit);
}

@implementation NSString (Smalltalk)

// A surrogate pair is one character.
- (id)elementsForSmalltalk {
    size_t length = [self length];
    NSMutableData *units = [NSMutableData dataWithLength:length * sizeof(unichar)];
    if (length) [self getCharacters:[units mutableBytes] range:NSMakeRange(0, length)];
    Text text = {[units bytes], length, true};
    NSMutableArray *characters = [NSMutableArray arrayWithCapacity:length];
    for (size_t i = 0; i < length;) [characters addObject:st_character(text_next(text, &i))];
    return characters;
}

- (id)likeSelfWithElements:(NSMutableArray *)elements {
    for (id element in elements)
        if (tag_of(element) != ST_CHARACTER) return elements;
    return [elements componentsJoinedByString:@""];
}

- (ST_BOXED)size {
    return st_small((long)[self length]);
}

- (ST_BOXED)at:(id)index {
    return st_character([self characterAtIndex:index_among(index, [self length])]);
}

// clang-format off
- (ST_BOXED)first { return [self at:st_small(1)]; }
- (ST_BOXED)last { return [self at:[self size]]; }
- (ST_BOXED)asInteger { return [[self asNumber] asInteger]; }

- (ST_BOXED)indexOf:(id)character {
    // clang-format on
    if (tag_of(character) != ST_CHARACTER) return st_small(0);
    NSUInteger index =
        [self rangeOfString:[character description] options:NSLiteralSearch].location;
    return st_small(index == NSNotFound ? 0 : (long)index + 1);
}

- (ST_BOXED)concat:(id)other {
    return [self stringByAppendingString:expect_string(other)];
}

- (ST_BOXED)copyFrom:(id)first to:(id)last {
    return [[self substringWithRange:range_among(first, last, [self length])] retain];
}

- (ST_BOXED)reversed {
    NSArray *characters = (id)elements_of(self);
    return [[[characters reverseObjectEnumerator] allObjects] componentsJoinedByString:@""];
}

- (ST_BOXED)isLessThan:(id)other {
    return st_boolean(order_of(self, other) == NSOrderedAscending);
}

- (ST_BOXED)asUppercase {
    return [self uppercaseString];
}

- (ST_BOXED)asLowercase {
    return [self lowercaseString];
}

- (ST_BOXED)asSymbol {
    return symbol_for(self);
}

// Nil unless all of the string is a decimal number.
- (ST_BOXED)asNumber {
    size_t start = has_one_of(self, 0, "-"), whole = start + count_digits(self, start), end = whole;
    if (whole == start) return nil;
    if (whole == [self length]) return large_from_text([self UTF8String], 10);
    if (has_one_of(self, end, ".") && count_digits(self, end + 1))
        end += 1 + count_digits(self, end + 1);
    size_t exponent = end + 1 + has_one_of(self, end + 1, "-+");
    if (has_one_of(self, end, "eE") && count_digits(self, exponent))
        end = exponent + count_digits(self, exponent);
    return end == [self length] ? real_object([self doubleValue]) : nil;
}

@end
