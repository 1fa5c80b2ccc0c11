// Adds instructions, blocks and functions to the module.
#ifndef AUTUMN_IR_BUILDING_H
#define AUTUMN_IR_BUILDING_H

#include "ir/ir.h"

// What is built next goes there, with the instruction's source location.
void build_before(Value instruction);
// A call that ends its block goes on in several ways, and each gets a block of its own.
unsigned ways_on(Value instruction);
void build_after(Value instruction, unsigned way);
// These give no source location, so a debugger takes the code for part of the prologue.
void build_at_start(Block block);
void build_at_end(Block block);

void replace_instruction(Value instruction, Value replacement);
// Moves the instruction and all that follow it to an empty block.
void move_rest_of_block(Value first, Block to);

Block new_block(Value function);
Value declare_function(const char *name, Type type);
Value new_internal_function(const char *name, Type type);
// A variable of the module's own, which starts as zero.
Value new_internal_byte(const char *name);
Value new_frame_words(Value function, unsigned count);
Type function_type_for(Type result, const Values *arguments, bool is_variadic);

Value word_constant(uint64_t value);
Value int_constant(unsigned value);
Value build_offset(Value address, uint64_t offset);
// Builds a call or invoke like `call`, whose own arguments now start at `first`. Frees the list.
Value build_like(Value call, Type type, Value callee, Values *arguments, unsigned first);
// Passes as many arguments as the function has parameters.
Value build_call(Value function, Value *arguments);
// How often each way is taken, in proportion.
typedef struct {
    unsigned if_true, if_false;
} Odds;
void build_branch(Value condition, Block if_true, Block if_false, Odds odds);
void build_moved(Value instruction);
void build_return(Value result);
// A landing pad for every exception, which must be resumed.
Value build_cleanup_pad(void);
// An assembly statement with no instructions, which code generation cannot remove.
void build_empty_assembly(const char *constraints, Value operand_or_null);

#endif
