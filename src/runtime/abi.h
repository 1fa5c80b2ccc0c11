// The structures that clang emits for the gnustep-2.0 and 2.2 ABI. A list states the size of its
// entries, so that a later compiler may lengthen them.
#pragma once

#include "os/base.h"

#include <objc/runtime.h>

struct objc_selector {
    uintptr_t key; // The address of the name, until selector.c replaces it.
    const char *types;
};

struct objc_method {
    IMP imp;
    SEL selector;
    const char *extended_types;
};

typedef struct MethodList {
    struct MethodList *next;
    int count;
    size_t entry_size;
    struct objc_method entries[];
} MethodList;

typedef enum { OWNS_UNSTATED, OWNS_STRONG, OWNS_WEAK, OWNS_UNRETAINED } Ownership;

struct objc_ivar {
    const char *name;
    const char *type;
    int *offset; // Compiled code reads this. At first it is relative to the end of the superclass.
    uint32_t size;
    uint32_t ownership : 2, has_extended_type : 1, alignment_shift : 6;
};

typedef struct {
    int count;
    size_t entry_size;
    struct objc_ivar entries[];
} IvarList;

struct objc_property {
    const char *name;
    const char *attributes;
    const char *type;
    SEL getter, setter;
};

typedef struct PropertyList {
    int count;
    int entry_size;
    struct PropertyList *next;
    struct objc_property entries[];
} PropertyList;

typedef struct {
    int count;
    int entry_size;
    struct objc_method_description entries[]; // With extended types.
} DescriptionList;

typedef struct ProtocolList {
    struct ProtocolList *next;
    size_t count;
    Protocol *entries[];
} ProtocolList;

#define ENTRY_AT(list, index)                                                                      \
    ((__typeof__(&(list)->entries[0]))((char *)(list)->entries +                                   \
                                       (size_t)(index) * (list)->entry_size))

// Visits each entry of one list, which may be null.
// NOLINTBEGIN(bugprone-macro-parentheses): `entry` is declared here.
#define FOR_EACH_ENTRY(entry, list)                                                                \
    for (__typeof__(&(list)->entries[0]) entry = (list) ? (list)->entries : NULL;                  \
         (list) && entry < ENTRY_AT(list, (list)->count);                                          \
         entry = (void *)((char *)entry + (list)->entry_size))
// NOLINTEND(bugprone-macro-parentheses)

struct objc_protocol {
    Class isa; // A version number, until the protocol is loaded.
    const char *name;
    ProtocolList *protocols;
    DescriptionList *methods[2][2]; // [is optional][is a class method]
    PropertyList *properties[2][2]; // [is a class property][is optional]
};

// The compiler zeroes every field that it does not know; those are the runtime's to use.
// Writes are made under the runtime lock, except to `flags` and `state`, which are atomic.
struct objc_class {
    Class isa;
    Class superclass;
    const char *name;
    int version;
    // A copy of the mask of `sends`, which saves a send one dependent load. It is written after the
    // pointer and read before it, so it is never too wide for the array.
    uint32_t send_mask;
    uint64_t flags;
    long instance_size; // Until the class is linked, minus the size of its own ivars.
    IvarList *ivars;
    MethodList *methods; // The newest list first; the class's own is last.
    struct Cache *sends; // From a selector to its IMP, once the class is initialised.
    Class first_subclass;
    struct Cache *lookups; // From a selector to its Method, or to its absence.
    union {
        const struct Lifecycle *lifecycle; // In a class.
        Class sole_instance;               // In a metaclass.
    };
    Class next_sibling;
    ProtocolList *protocols;
    struct ClassState *state;
    Class *link_to_self; // The field that points here in the tree of subclasses.
    PropertyList *properties;
};

struct objc_category {
    const char *name;
    const char *class_name;
    MethodList *instance_methods, *class_methods;
    ProtocolList *protocols;
    PropertyList *properties, *class_properties;
};

typedef struct {
    const char *name;
    Class *class_reference;
} ClassAlias;

typedef struct {
    Class isa;
    uint32_t flags, length, size, hash;
    const char *data;
} ConstantString;

#define SECTION_OF(type)                                                                           \
    struct {                                                                                       \
        __typeof__(type) *begin, *end;                                                             \
    }

// What an image passes to __objc_load. Any section may hold entries that are all zeroes.
typedef struct {
    uint64_t version;
    SECTION_OF(struct objc_selector) selectors;
    SECTION_OF(Class) classes;
    SECTION_OF(Class) class_references;
    SECTION_OF(struct objc_category) categories;
    SECTION_OF(struct objc_protocol) protocols;
    SECTION_OF(Protocol *) protocol_references;
    SECTION_OF(ClassAlias) aliases;
    SECTION_OF(ConstantString) strings;
} ImageContents;
