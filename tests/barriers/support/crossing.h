// A function aligned like this cannot have the mark. So a call through a pointer leaves collected
// code by one thunk, and comes back in by another.
#pragma once

#define UNMARKED __attribute__((aligned(64), noinline))
#define ACROSS(function)                                                                           \
    ({                                                                                             \
        __typeof__(function) *volatile hidden = function;                                          \
        hidden;                                                                                    \
    })
