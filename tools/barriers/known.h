// Looks functions up in known_functions.txt, which explains each treatment.
#ifndef AUTUMN_BARRIERS_KNOWN_H
#define AUTUMN_BARRIERS_KNOWN_H

#include "ir/ir.h"

typedef enum {
    TREAT_FOREIGN,
    TREAT_STAY,
    TREAT_BORROWS,
    TREAT_COPIES,
    TREAT_MASKED,
    TREAT_TWICE,
    TREAT_INLINED,
    TREAT_COUNTS,
    TREAT_WRAPPED,
    TREAT_WRAPPED_FOREIGN,
    TREAT_RELAYED,
    TREAT_APART,
    TREATMENT_COUNT
} Treatment;

// Foreign for NULL, for a function that is not listed, and for one that the module defines.
Treatment treatment_of(Value function);

// Whether this definition replaces a function of libc's that the runtime calls.
bool runtime_relies_on(Value function);

// What follows the function's name and an equals sign in the list.
const char *substitute_for(Value function);

#endif
