#include "ir/cpu.h"

#include "common/fail.h"
#include "common/text.h"
#include "ir/ir.h"
#include "os/processor.h"

// On both, a `nest` argument has a register to itself, and a variadic call passes its arguments as
// it would to a function that named them all. The thunks rely on that.
#if !CPU_IS_AARCH64
static const char processor[] = "x86_64";
const char system_call_instruction[] = "syscall";
const bool loads_keep_their_order = true;
const char callee_saved_clobbers[] = "~{rbx},~{r12},~{r13},~{r14},~{r15}";
#else
static const char processor[] = "aarch64";
const char system_call_instruction[] = "svc";
const bool loads_keep_their_order = false;
const char callee_saved_clobbers[] =
    "~{x19},~{x20},~{x21},~{x22},~{x23},~{x24},~{x25},~{x26},~{x27},~{x28}";
#endif

bool target_is_ours(void) {
    return text_after(LLVMGetTarget(ir.module), processor) && LLVMPointerSize(ir.layout) == WORD;
}

void check_target(void) {
    if (!target_is_ours())
        fail("this collector is for 64-bit %s code, not for '%s'", processor,
             LLVMGetTarget(ir.module));
}
