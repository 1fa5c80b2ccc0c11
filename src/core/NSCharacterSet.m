#include "core/characters.h"
#include "core/strings.h"

#include <utf8proc.h>

// The characters in some of Unicode's categories and some listed ones, or else all the others.
typedef struct {
    uint64_t ascii[2]; // The final answers for these, which are asked most.
    uint32_t categories;
    bool is_inverted;
    NSSet *listed;
} Characters;

#define CATEGORIES(first, last)                                                                    \
    ((2U << UTF8PROC_CATEGORY_##last) - (1U << UTF8PROC_CATEGORY_##first))

static Class set_class;

static bool look_up(const Characters *set, uint32_t character) {
    return (set->categories >> utf8proc_category((int32_t)character) & 1 ||
            [set->listed containsObject:@(character)]) != set->is_inverted;
}

FAST_PATH bool contains(const Characters *set, uint32_t character) {
    return character < 0x80 ? set->ascii[character / 64] >> character % 64 & 1
                            : look_up(set, character);
}

NSRange characters_find(NSCharacterSet *set, Text text, bool is_member) {
    bool is_ours = class_in_memory(set) == set_class;
    for (size_t start = 0, end = 0; start < text.length; start = end) {
        uint32_t character = text_next(text, &end);
        if ((is_ours ? contains(FIELDS(Characters, set), character)
                     : [set longCharacterIsMember:character] != NO) == is_member)
            return (NSRange){start, end - start};
    }
    return (NSRange){NSNotFound, 0};
}

static NSCharacterSet *create(uint32_t categories, Text listed) {
    NSCharacterSet *set = class_createInstance(set_class, 0);
    Characters *fields = FIELDS(Characters, set);
    NSMutableSet *others = nil;
    for (int32_t character = 0; categories && character < 0x80; character++)
        fields->ascii[character / 64] |= (uint64_t)(categories >> utf8proc_category(character) & 1)
                                         << character % 64;
    for (size_t i = 0; i < listed.length;) {
        uint32_t character = text_next(listed, &i);
        if (character < 0x80)
            fields->ascii[character / 64] |= UINT64_C(1) << character % 64;
        else
            [others ?: (others = [NSMutableSet new]) addObject:@(character)];
    }
    fields->categories = categories;
    fields->listed = others;
    return set;
}

static NSCharacterSet *spaces, *newlines, *spaces_and_newlines, *digits, *letters, *alphanumerics,
    *punctuation;

@implementation NSCharacterSet {
    Characters fields;
}

+ (void)initialize {
    if (set_class) return;
    set_class = self;
    static const unichar breaks[] = {'\t', '\n', '\v', '\f', '\r', 0x85};
    Text none = ASCII_TEXT(""), all = {breaks, COUNT_OF(breaks), true};
    spaces = create(CATEGORIES(ZS, ZS), text_slice(all, 0, 1));
    newlines = create(CATEGORIES(ZL, ZP), text_from(all, 1));
    spaces_and_newlines = create(CATEGORIES(ZS, ZP), all);
    digits = create(CATEGORIES(ND, ND), none);
    letters = create(CATEGORIES(LU, ME), none);
    alphanumerics = create(CATEGORIES(LU, NO), none);
    punctuation = create(CATEGORIES(PC, PO), none);
}

+ (NSCharacterSet *)whitespaceCharacterSet {
    return spaces;
}

+ (NSCharacterSet *)newlineCharacterSet {
    return newlines;
}

+ (NSCharacterSet *)whitespaceAndNewlineCharacterSet {
    return spaces_and_newlines;
}

+ (NSCharacterSet *)decimalDigitCharacterSet {
    return digits;
}

+ (NSCharacterSet *)letterCharacterSet {
    return letters;
}

+ (NSCharacterSet *)alphanumericCharacterSet {
    return alphanumerics;
}

+ (NSCharacterSet *)punctuationCharacterSet {
    return punctuation;
}

+ (NSCharacterSet *)characterSetWithCharactersInString:(NSString *)string {
    return autorelease(create(0, text_of(string)));
}

- (NSCharacterSet *)invertedSet {
    NSCharacterSet *set = class_createInstance(set_class, 0);
    set->fields = (Characters){{~fields.ascii[0], ~fields.ascii[1]},
                               fields.categories,
                               !fields.is_inverted,
                               retain(fields.listed)};
    return autorelease(set);
}

- (BOOL)characterIsMember:(unichar)character {
    return contains(&fields, character);
}

- (BOOL)longCharacterIsMember:(uint32_t)character {
    return contains(&fields, character);
}

- (id)copyWithZone:(NSZone *)zone {
    return retain(self);
}

- (void)dealloc {
    release(fields.listed);
    [super dealloc];
}

@end
