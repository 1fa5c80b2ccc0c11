// The ownership qualifiers of collected code. `autumn-cc --gc` reads this before every file.
#ifndef AUTUMN_QUALIFIERS_H
#define AUTUMN_QUALIFIERS_H

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wreserved-macro-identifier"

// Every pointer is strong already.
#undef __strong
#define __strong

// On anything but an object or a block, clang would only warn and leave the pointer strong.
// The pragmas cover only what it reports inside the macro. The inner macro brings that about for
// pointers, and for other types the second attribute does, which has no further effect.
#ifdef __OBJC__
#define AUTUMN_WEAK_ATTRIBUTES __attribute__((objc_ownership(weak), objc_ownership(strong)))
#undef __weak
// clang-format off
#define __weak                                                                                     \
    _Pragma("clang diagnostic push")                                                               \
    _Pragma("clang diagnostic error \"-Wignored-attributes\"")                                     \
    AUTUMN_WEAK_ATTRIBUTES                                                                         \
    _Pragma("clang diagnostic pop")
// clang-format on
#endif

#pragma clang diagnostic pop

#endif
