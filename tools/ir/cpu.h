// What the tools know of the processor that they make code for.
#ifndef AUTUMN_IR_CPU_H
#define AUTUMN_IR_CPU_H

#include <stdbool.h>

// Whether the module is for the processor that the fast paths were compiled for.
bool target_is_ours(void);
void check_target(void);

// Whether every load acquires, as far as the processor is concerned.
extern const bool loads_keep_their_order;

// A call with no more words and reals than this passes them all in registers.
enum { FEWEST_ARGUMENT_REGISTERS = 6 };

// Assembly constraints that clobber each register a callee must keep, but for the frame pointer.
extern const char callee_saved_clobbers[];

// What to look for in assembly that may block in the kernel.
extern const char system_call_instruction[];

#endif
