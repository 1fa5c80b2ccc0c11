// What a value may hold, and the words that it is made of.
#ifndef AUTUMN_BARRIERS_VALUES_H
#define AUTUMN_BARRIERS_VALUES_H

#include "ir/ir.h"

// False only if the way it was computed shows that no part of it comes from a heap pointer.
bool may_hold_pointer_bytes(Value value);

bool is_multiple_of_word(Value length);

// Whether the type is nothing but words, side by side.
bool is_whole_words(Type type);

// Builds an integer for each whole word of the value, in order, and adds them to the list.
void build_words(Value value, Values *words);

#endif
