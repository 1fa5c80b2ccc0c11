// All that the stage knows of processors.
#ifndef AUTUMN_BARRIERS_CPU_H
#define AUTUMN_BARRIERS_CPU_H

// Fails unless the module is for the processor that the fast paths were compiled for.
void check_target(void);

// Assembly constraints that clobber each register a callee must keep, but for the frame pointer.
extern const char callee_saved_clobbers[];

// What to look for in assembly that may block in the kernel.
extern const char system_call_instruction[];

#endif
