// Arithmetic and comparisons, in line for small integers.
#ifndef AUTUMN_SMALLTALK_ARITHMETIC_H
#define AUTUMN_SMALLTALK_ARITHMETIC_H

#include "smalltalk/output.h"

// For any node whose names are resolved.
bool has_fast_path(const Node *node);

Operand translate_arithmetic(const Node *send, Use use);
Operand emit_arithmetic(Place place, const char *selector, Operand left, Operand right, Use use);

#endif
