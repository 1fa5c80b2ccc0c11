// Which variable an address leads into, and whether other code can see that variable.
#ifndef AUTUMN_BARRIERS_VARIABLES_H
#define AUTUMN_BARRIERS_VARIABLES_H

#include "ir/ir.h"

// The collector reads aligned words, so a variable that has room for one must start at one.
void align_globals(void);

// Aligns the function's variables and finds the private ones. It comes before anything is added,
// since a barrier is one more use of an address.
void survey_variables(Value function, const Values *code);

// Makes variables end with a whole word. Otherwise the last field of a block's literal, such as a
// captured bool, would share one with a dead pointer. Call it before listing the instructions.
void pad_variables(Value function);

// A narrow store over a dead pointer would leave a word that keeps some block alive, and the
// barrier would take the old one for a torn pointer. So small variables that get such stores start
// as zero. So do AddressSanitizer's frames, whose red zones would keep dead pointers for ever.
void clear_variables(Value function);

// Whether the value is the address of a global or local variable.
bool is_variable(Value value);

// Whether the address is in a variable that only its function's own loads and stores reach.
bool is_private(Value address);
bool is_in_variable(Value address);
bool is_in_constant(Value address);
bool is_in_less_than_word(Value address);

// The size of what a parameter or argument passes by value, or 0. They count from 0.
uint64_t size_by_value(Value function_or_call, unsigned position);

#endif
