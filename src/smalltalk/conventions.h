// How Smalltalk methods are called. The compiler and the library both go by this.
#pragma once

#include <stdbool.h>
#include <string.h>

// Of a method, a block or a C function.
enum { MOST_ARGUMENTS = 16 };

// For a selector of our own making. Only the start of boxed types matters.
#define BOXED_TYPES "OR@@:"

// Which counts a call hands over.
typedef struct {
    bool takes_receiver, gives_result;
    unsigned taken_arguments; // A bit for each.
} Ownership;

static inline bool ownerships_agree(Ownership one, Ownership other) {
    return one.takes_receiver == other.takes_receiver && one.gives_result == other.gives_result &&
           one.taken_arguments == other.taken_arguments;
}

static inline bool is_in_family(const char *name, const char *family) {
    size_t length = strlen(family);
    return strncmp(name, family, length) == 0 && !(name[length] >= 'a' && name[length] <= 'z');
}

// Boxed methods are in ARC's families by their names alone.
static inline Ownership ownership_by_name(const char *name) {
    name += strspn(name, "_");
    bool takes_receiver = is_in_family(name, "init");
    bool gives_result = takes_receiver || is_in_family(name, "alloc") ||
                        is_in_family(name, "new") || is_in_family(name, "copy") ||
                        is_in_family(name, "mutableCopy");
    return (Ownership){takes_receiver, gives_result, 0};
}

// A typed one is in a family only if it returns an object other than a block, and only an instance
// initializes.
static inline Ownership ownership_by_types(const char *name, const char *result, bool is_on_class) {
    Ownership named = ownership_by_name(name);
    result += strspn(result, "rnNoORV");
    bool applies = result[0] == '@' && result[1] != '?' && !(named.takes_receiver && is_on_class);
    return applies ? named : (Ownership){0};
}

static inline bool is_listed(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0) names++;
    return *names;
}

// Whether it is for counting by hand, which Smalltalk never does.
static inline bool is_counting(const char *name) {
    return is_listed(
        name, (const char *[]){"retain", "release", "autorelease", "dealloc", "retainCount", NULL});
}

// Only perform: and a symbol send these. The compiler has them in line.
static inline bool is_always_in_line(const char *name) {
    return is_listed(name, (const char *[]){"isNil", "notNil", "isIdenticalTo:",
                                            "isNotIdenticalTo:", "isNotEqualTo:", NULL});
}

// Nil answers nil to any other message.
static inline bool nil_understands(const char *name) {
    // clang-format off
    static const char *const NAMES[] = {
        "printString", "displayString", "asString", "printNl", "displayNl",
        "not", "and:", "or:", "xor:", "logicalAnd:", "logicalOr:",
        "ifTrue:", "ifFalse:", "ifTrue:ifFalse:", "ifFalse:ifTrue:",
        "ifNil:", "ifNotNil:", "ifNil:ifNotNil:", "ifNotNil:ifNil:",
        "perform:", "perform:with:", "perform:with:with:", "perform:withArguments:", NULL};
    // clang-format on
    return is_listed(name, NAMES) || is_always_in_line(name);
}

static inline size_t count_colons(const char *name) {
    size_t count = 0;
    for (; *name; name++) count += *name == ':';
    return count;
}
