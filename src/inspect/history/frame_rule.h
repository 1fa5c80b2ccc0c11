// How to step from a frame to its caller's, in a form that fits a word. It is worked out from the
// unwinder's tables, and follows only the stack pointer, the frame pointer and the return address.
#pragma once

#include "os/base.h"

enum {
    RULE_STEPS = 1 << 0, // If not, the frame is the outermost, has no table, or is too odd.
    RULE_FROM_FRAME_POINTER = 1 << 1, // That is the base. Otherwise the stack pointer is.
    RULE_LOADS_TOP = 1 << 2,          // The word at `top` is the top.
    RULE_SAVES_FRAME_POINTER = 1 << 3,
    // The saved words are counted from the top, unless these say that it is from the base.
    RULE_FRAME_POINTER_BY_BASE = 1 << 4,
    RULE_RETURN_BY_BASE = 1 << 5,
    RULE_IS_SIGNAL = 1 << 6, // Its caller was interrupted, and made no call.
    RULE_IS_KNOWN = 1 << 7,
};

// A frame's top is its caller's stack pointer.
typedef union {
    struct {
        int32_t top; // In bytes from the base.
        int16_t frame_pointer_word;
        int8_t return_word;
        uint8_t flags;
    };
    uint64_t whole;
} FrameRule;

// For the frame that a call returns to. Any word may be asked about.
FrameRule frame_rule_at(uintptr_t return_address);

// The start of the function that a call returns to, or else the address itself.
uintptr_t frame_function(uintptr_t return_address);
