#include "inspect/history/checker_stacks.h"

#include "heap/lone.h"
#include "inspect/history/backtrace.h"
#include "inspect/history/call_chains.h"
#include "os/checker.h"

#ifdef __x86_64__

void cpu_call_with_frames(void (*call)(void *), void *context, const FrameRecord *frames);

static void call_with_backtrace(void (*call)(void *), void *context) {
    uintptr_t addresses[LONGEST_CHAIN];
    FrameRecord frames[LONGEST_CHAIN + 1];
    size_t count = chain_read(BACKTRACE(__builtin_return_address(0)), addresses);
    for (size_t i = 0; i < count; i++)
        frames[i] = (FrameRecord){(uintptr_t)&frames[i + 1], addresses[i]};
    frames[count] = (FrameRecord){0};
    cpu_call_with_frames(call, context, frames);
}

bool checker_stacks_start(void) {
    if (checker == ADDRESS_SANITIZER || checker == LEAK_SANITIZER)
        around_lone_call = call_with_backtrace;
    return around_lone_call;
}

#else

bool checker_stacks_start(void) { return false; }

#endif
