// The attributes of functions and calls.
#ifndef AUTUMN_IR_ATTRIBUTES_H
#define AUTUMN_IR_ATTRIBUTES_H

#include "ir/ir.h"

typedef LLVMAttributeRef Attribute;
#define WHOLE_FUNCTION ((unsigned)LLVMAttributeFunctionIndex)

// The holder is a function or a call. A direct call also has the attributes of its callee.
// Parameters count from 1, and 0 is the result.
Attribute attribute_of(Value holder, unsigned index, const char *name);
Attribute new_attribute(const char *name, uint64_t value);
void attach_attribute(Value holder, unsigned index, Attribute attribute);
void add_attribute(Value holder, unsigned index, const char *name);
void remove_attribute(Value holder, unsigned index, const char *name);
// For functions alone. The answer is NULL if there is none, and ends with a zero.
const char *text_attribute_of(Value function, const char *name);
void add_text_attribute(Value function, const char *name, const char *value);
// Between calls. The arguments of `call` start at position `first` among those of `copy`.
void copy_attributes(Value call, Value copy, unsigned first);
bool may_write_memory(Value call);

// Passes skip a function that is not to be optimised, so this puts that attribute aside meanwhile.
void run_required_passes(const char *pipeline);

#endif
