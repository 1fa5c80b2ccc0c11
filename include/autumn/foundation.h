// What a Foundation needs to make invocations, beyond objc/*.h. The bundled core uses these.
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
    // "D". It is empty for what goes in memory, and "?" where neither is the case.
    char passed_as[3];
} autumn_type;

// Reads the result and the arguments in a method's encoding, or a single type. It fills in as many
// as there is room for, and returns how many there are, or zero after setting `*fault`.
OBJC_PUBLIC size_t autumn_read_types(const char *encoding, autumn_type *types, size_t room,
                                     const char **fault);

// Asked about a message that nothing else has claimed, just before -doesNotRecognizeSelector:.
// It gives the function to call, or NULL.
OBJC_PUBLIC void autumn_set_forwarder(IMP (*forwarder)(id receiver, SEL selector));

OBJC_END_DECLS

#endif
