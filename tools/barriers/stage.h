// The barrier stage: it rewrites optimised code for the collector. docs/collector.md gives the
// protocol, and src/collector/compiled.h what the new code calls.
#ifndef AUTUMN_BARRIERS_STAGE_H
#define AUTUMN_BARRIERS_STAGE_H

#include "ir/ir.h"

// What can be left out, to show that a test notices.
typedef enum {
    DUTY_WORDS,
    DUTY_ATOMICS,
    DUTY_PARTS,
    DUTY_TEARS,
    DUTY_COPIES,
    DUTY_ARGUMENTS,
    DUTY_BASES,
    DUTY_COUNT
} Duty;
extern bool is_left_out[DUTY_COUNT];

// Whether the code must also work in a counted process.
extern bool is_dual;
// Whether the heap lies where ThreadSanitizer allows it.
extern bool is_for_thread_sanitizer;
// Whether sends, counts and allocation of objects stay calls.
extern bool keeps_runtime_calls;

void instrument_module(void);

Values choose_functions(void);
bool is_instrumented(Value function);
bool foreign_code_may_call(Value function);

// The steps for the module.
bool module_is_marked(void);
void rename_known_functions(void);
bool name_thread_local_homes(void); // Says whether there were any.
void mark_module(bool has_thread_locals);
// An address that stands for this object file.
Value module_marker(void);

// The steps for each function. `code` lists its instructions as clang left them.
void keep_bases(Value function);
bool register_thread_locals(const Values *code); // Says whether there were any.
void add_store_barriers(Value function, const Values *code);
void route_calls(const Values *calls);

// Gives the function a first block that holds its fixed variables and nothing else, so that they
// stay fixed when inlining splits the blocks that follow.
void separate_prologue(Value function);
// Builds before the jump that ends that block, so that a breakpoint shows the parameters.
void build_before_body(Value jump);
// A variadic function departs in its own frame, so every exception must stop there on its way.
void expose_exits(Value function);
void add_entry_poll(Value function);
void add_entry_check(Value function);
void add_function_mark(Value function);

#endif
