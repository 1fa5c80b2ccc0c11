// Translating literals, and arrays of nothing else.
#ifndef AUTUMN_SMALLTALK_LITERALS_H
#define AUTUMN_SMALLTALK_LITERALS_H

#include "smalltalk/output.h"

bool is_literal(const Node *node);
Operand translate_literal(const Node *node);

#endif
