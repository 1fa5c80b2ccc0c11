// What a Foundation needs beyond objc/*.h, to make invocations and to show its contents to the
// inspection tools. The bundled core uses these.
#ifndef AUTUMN_FOUNDATION_H
#define AUTUMN_FOUNDATION_H

#include <objc/objc-types.h>
#include <stdbool.h>

OBJC_BEGIN_DECLS

typedef struct {
    const char *start, *end; // With its qualifiers, and without its offset.
    size_t size, alignment;
    bool is_complete; // If not, the encoding leaves something out, and the size is a lower bound.
    // The scalars that are passed as this is: "q" or "d" for each word that goes in a register, or
    // "D". It is empty for what goes in memory, and "?" where neither is the case. On AArch64,
    // what goes in vector registers is "f", "d" or "D", and then the number of those as a digit.
    char passed_as[3];
} autumn_type;

// Reads the result and the arguments in a method's encoding, or a single type. It fills in as many
// as there is room for, and returns how many there are, or zero after setting `*fault`.
OBJC_PUBLIC size_t autumn_read_types(const char *encoding, autumn_type *types, size_t room,
                                     const char **fault);

// Asked about a message that nothing else has claimed, just before -doesNotRecognizeSelector:.
// It gives the function to call, or NULL.
OBJC_PUBLIC void autumn_set_forwarder(IMP (*forwarder)(id receiver, SEL selector));

typedef enum { AUTUMN_HOLDS_UNKNOWN, AUTUMN_HOLDS_STRONGLY, AUTUMN_HOLDS_WEAKLY } autumn_holding;

// What an instance of a container or string class holds. It starts as all zeroes.
typedef struct {
    // A list's elements or a set's members, or a table's keys and its values.
    struct {
        void *const *words;
        autumn_holding holding;
    } columns[2];
    size_t count; // Of rows, or of a string's units.
    bool is_hashed;
    const void *hole; // In the first column, this marks an unused row.

    const void *units;
    bool units_are_wide;

    const void *buffers[3]; // Blocks that it owns, and that hold no pointers but those above.
} autumn_contents;

typedef struct {
    const char *class_name;
    const char *name_in_paths;
    // It runs in a frozen copy of the process, on an instance that may be in mid-change. So it may
    // only read fields, and must not be built with --gc or --dual.
    void (*describe)(const void *instance, autumn_contents *contents);
} autumn_class_description;

// The list lasts, and ends with an entry of zeroes. It covers subclasses too.
OBJC_PUBLIC void autumn_describe_classes(const autumn_class_description *descriptions);

OBJC_END_DECLS

#endif
