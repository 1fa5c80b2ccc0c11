// Describes the types in an encoding for whoever has to call a function that has them.
#include "runtime/encoding_parser.h"

#include <autumn/foundation.h>
#include <string.h>

// By the x86-64 System V rules.
static void describe_passing(const Signature *type, char passed_as[3]) {
    const Shape *shape = &type->shape;
    const char *code = skip_qualifiers(type->start);
    bool holds_wide_vector =
        shape->align >= SHAPE_REGISTER_BYTES && memchr(code, _C_VECTOR, type->end - code);
    if (holds_wide_vector || (code[0] == _C_COMPLEX && code[1] == _C_LNG_DBL) ||
        (shape->needs_memory && shape->size <= SHAPE_REGISTER_BYTES)) {
        passed_as[0] = '?';
    } else if (shape->size <= SHAPE_REGISTER_BYTES) {
        static const char codes[] = {[WORD_EMPTY] = '?',
                                     [WORD_INTEGER] = _C_LNG_LNG,
                                     [WORD_SSE] = _C_DBL,
                                     [WORD_X87] = _C_LNG_DBL};
        passed_as[0] = codes[shape_word_class(shape, 0)];
        if (shape->size > sizeof(double) && passed_as[0] != _C_LNG_DBL)
            passed_as[1] = codes[shape_word_class(shape, 1)];
        if (passed_as[1] == '?') passed_as[0] = '?', passed_as[1] = '\0';
    }
}

size_t autumn_read_types(const char *encoding, autumn_type *types, size_t room,
                         const char **fault) {
    Signature signature = signature_of(encoding);
    size_t count = 0;
    for (; signature_next(&signature); count++) {
        if (count >= room) continue;
        const Shape *shape = &signature.shape;
        types[count] = (autumn_type){signature.start, signature.end,      shape->size,
                                     shape->align,    !shape->is_partial, ""};
        describe_passing(&signature, types[count].passed_as);
    }
    *fault = signature.reader.fault ? signature.reader.fault : count ? NULL : "it is empty";
    return *fault ? 0 : count;
}
