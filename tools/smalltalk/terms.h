// A formula, as the paths for integers and for reals both see it.
#ifndef AUTUMN_SMALLTALK_TERMS_H
#define AUTUMN_SMALLTALK_TERMS_H

#include "smalltalk/output.h"

typedef struct {
    const char *name; // The selector without its colon.
    bool is_linear;   // It works on scaled values.
    const char *comparison;
    const char *for_reals; // C's operator, if it gives the same as the message.
} Operator;

// An operation, a variable that each path reads for itself, or a value that is already there.
typedef struct Term {
    Place place;
    const Operator *operation;
    const struct Term *left, *right;
    const Node *variable;
    Operand operand;
} Term;

// An expression that works the formula out in reals, or else gives nil. NULL if it never could.
const char *real_path(const Term *formula);

#endif
