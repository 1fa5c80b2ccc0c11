#include "core/characters.h"
#include "core/strings.h"

#include <utf8proc.h>

// The characters in some of Unicode's categories and some listed ones, or else all the others.
typedef struct {
    uint64_t ascii[2]; // The final answers for these, which are asked most.
    uint32_t categories;
    bool is_inverted;
    NSSet *listed;
    NSCharacterSet *original; // In the inverse of a user's set.
} Characters;

#define CATEGORIES(first, last)                                                                    \
    ((2U << UTF8PROC_CATEGORY_##last) - (1U << UTF8PROC_CATEGORY_##first))

static Class set_class;

static bool look_up(const Characters *set, uint32_t character) {
    if (set->original)
        return ([set->original longCharacterIsMember:character] != NO) != set->is_inverted;
    return (set->categories >> utf8proc_category((int32_t)character) & 1 ||
            [set->listed containsObject:@(character)]) != set->is_inverted;
}

FAST_PATH bool contains(const Characters *set, uint32_t character) {
    return character < 0x80 ? set->ascii[character / 64] >> character % 64 & 1
                            : look_up(set, character);
}

NSRange characters_find(NSCharacterSet *set, Text text, bool is_member,
                        NSStringCompareOptions options) {
    bool is_ours = class_in_memory(set) == set_class, is_backward = options & NSBackwardsSearch;
    for (size_t near = is_backward ? text.length : 0, far = near;
         near != (is_backward ? 0 : text.length); near = far) {
        uint32_t character = is_backward ? text_previous(text, &far) : text_next(text, &far);
        if ((is_ours ? contains(FIELDS(Characters, set), character)
                     : [set longCharacterIsMember:character] != NO) == is_member)
            return (NSRange){smaller(near, far), is_backward ? near - far : far - near};
        if (options & NSAnchoredSearch) break;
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
    *punctuation, *capitals, *small_letters;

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
    capitals = create(CATEGORIES(LU, LU) | CATEGORIES(LT, LT), none);
    small_letters = create(CATEGORIES(LL, LL), none);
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

+ (NSCharacterSet *)uppercaseLetterCharacterSet {
    return capitals;
}

+ (NSCharacterSet *)lowercaseLetterCharacterSet {
    return small_letters;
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
    NSCharacterSet *set = autorelease(class_createInstance(set_class, 0));
    for (unichar character = 0; character < 0x80; character++)
        set->fields.ascii[character / 64] |= (uint64_t)![self characterIsMember:character]
                                             << character % 64;
    set->fields.categories = fields.categories;
    set->fields.is_inverted = !fields.is_inverted;
    set->fields.listed = retain(fields.listed);
    set->fields.original = retain(object_getClass(self) == set_class ? fields.original : self);
    return set;
}

- (BOOL)characterIsMember:(unichar)character {
    return contains(&fields, character);
}

- (BOOL)longCharacterIsMember:(uint32_t)character {
    return character <= 0xFFFF ? [self characterIsMember:character] : contains(&fields, character);
}

// Sets that were defined in different ways are unequal, even if they have the same members.
- (BOOL)isEqual:(id)other {
    if (object_getClass(self) != set_class || object_getClass(other) != set_class)
        return self == other;
    const Characters *second = FIELDS(Characters, other);
    return fields.ascii[0] == second->ascii[0] && fields.ascii[1] == second->ascii[1] &&
           fields.categories == second->categories && fields.is_inverted == second->is_inverted &&
           fields.original == second->original &&
           (fields.listed == second->listed || [fields.listed isEqual:second->listed]);
}

- (NSUInteger)hash {
    return autumn_plain_hash(fields.ascii, sizeof fields.ascii) ^ [fields.listed hash];
}

- (id)copyWithZone:(NSZone *)zone {
    return retain(self);
}

- (void)dealloc {
    release(fields.listed), release(fields.original);
    [super dealloc];
}

@end
