// The processor's calling convention, as far as an encoding shows it. Each header defines:
//   return_kind       where a result of a type is left
//   take_same_places  whether two complete types of one size are passed alike
//   describe_passing  what autumn_type calls `passed_as`
//
// An encoding does not say that a struct is packed or that a C++ class has a destructor, so those
// are classified as the plain struct with the same members.
#pragma once

#include "runtime/encoding.h"
#include "runtime/encoding_parser.h"

#include <objc/objc-types.h>
#include <string.h>

// Wide vectors and complex long doubles, which libffi cannot pass everywhere.
static inline bool is_never_described(const Signature *type) {
    const char *code = skip_qualifiers(type->start);
    bool holds_wide_vector =
        type->shape.align >= SHAPE_REGISTER_BYTES && memchr(code, _C_VECTOR, type->end - code);
    return holds_wide_vector || (code[0] == _C_COMPLEX && code[1] == _C_LNG_DBL);
}

#if CPU_IS_AARCH64
#include "runtime/convention_aarch64.h"
#else
#include "runtime/convention_x86_64.h"
#endif
