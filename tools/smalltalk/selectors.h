// The selectors of binary operators.
#ifndef AUTUMN_SMALLTALK_SELECTORS_H
#define AUTUMN_SMALLTALK_SELECTORS_H

#include "smalltalk/conventions.h"

bool is_operator_letter(char letter);
// The keyword by which Objective-C knows it.
const char *selector_for_operator(const char *spelling);

#endif
