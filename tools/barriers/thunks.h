// A thunk takes a function's arguments and then the function itself, and calls it on the other side
// of the border between collected and foreign code. Calls of one shape share a thunk.
#ifndef AUTUMN_BARRIERS_THUNKS_H
#define AUTUMN_BARRIERS_THUNKS_H

#include "ir/ir.h"

// For a call that may reach foreign code. A callee that only borrows keeps and moves no pointer.
Value foreign_thunk(Value call, bool only_borrows);

// For a function that foreign code has called.
Value callback_thunk(Value function);

// Makes `copy` pass its arguments as `model` does, with the target after them. Each is a function
// or a call.
void pass_like(Value model, Value copy);

// Builds the first two words of a result, with zeros for any that it lacks.
void build_result_words(Value result_or_null, Value words[2]);

#endif
