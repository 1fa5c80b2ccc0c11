// The messages of boxed structs and pointers. An encoding has no names of members, so those of the
// common structs go by position.
#include "smalltalk/boxing.h"

#include <objc/encoding.h>

// Ranges, points and sizes are read without a walk through their encoding.
static id member_of_pair(id value, size_t index, SEL selector) {
    const char *type = [value objCType], *rest = *type == _C_STRUCT_B ? strchr(type, '=') : NULL;
    if (rest && (strcmp(rest, "=QQ}") == 0 || strcmp(rest, "=dd}") == 0)) {
        Word pair[2];
        [value getValue:pair];
        return rest[1] == _C_DBL ? real_object(pair[index].real)
                                 : unsigned_object(pair[index].bits);
    }
    NSArray *members = members_of(value);
    if ([members count] != 2) raise_not_understood(value, selector);
    return from_element(members[index]);
}

// What a boxed pointer points to, or NULL for another value.
static const char *type_pointed_to(NSValue *value) {
    const char *type = objc_skip_type_qualifiers([value objCType]);
    return *type == _C_PTR ? type + 1 : NULL;
}

@implementation NSValue (Smalltalk)

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
// clang-format off
#define PAIR(first, second)                                                                        \
    - (ST_BOXED)first { return member_of_pair(self, 0, _cmd); }                                    \
    - (ST_BOXED)second { return member_of_pair(self, 1, _cmd); }
PAIR(location, length)
PAIR(x, y)
PAIR(width, height)
PAIR(origin, size)
// NOLINTEND(bugprone-macro-parentheses)

- (ST_BOXED)at:(id)index {
    // clang-format on
    NSArray *members = members_of(self);
    if (!members) raise_not_understood(self, _cmd);
    return from_element(members[index_among(index, [members count])]);
}

- (ST_BOXED)value {
    const char *type = type_pointed_to(self);
    return type ? autumn_smalltalk_read(type, [self pointerValue]) : self;
}

- (ST_BOXED)value:(id)object {
    const char *type = type_pointed_to(self);
    if (!type) raise_not_understood(self, _cmd);
    Slot slot = slot_for_type(type);
    // As for any result through a pointer.
    unbox(&slot, [[object retain] autorelease], [self pointerValue]);
    return self;
}

@end
