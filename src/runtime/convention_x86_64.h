// Where the x86-64 System V rules pass a value. See convention.h.
#pragma once

static inline bool travels_in_memory(const Shape *shape) {
    return shape->size > SHAPE_REGISTER_BYTES || shape->needs_memory;
}

static inline ReturnKind return_kind(const Signature *result) {
    const char *code = skip_qualifiers(result->start);
    if (code[0] == _C_VECTOR) return RETURNS_IN_REGISTERS;
    if (code[0] == _C_COMPLEX && code[1] == _C_LNG_DBL) return RETURNS_COMPLEX_LONG_DOUBLE;
    if (travels_in_memory(&result->shape)) return RETURNS_IN_MEMORY;
    return shape_word_class(&result->shape, 0) == WORD_X87 ? RETURNS_LONG_DOUBLE
                                                           : RETURNS_IN_REGISTERS;
}

static inline bool is_vector(const Signature *type) {
    return *skip_qualifiers(type->start) == _C_VECTOR;
}

static inline bool take_same_places(const Signature *first, const Signature *second,
                                    bool is_result) {
    const Shape *one = &first->shape, *other = &second->shape;
    if (is_result && return_kind(first) != return_kind(second)) return false;
    // A vector takes one wide register where a struct of its size takes two, or the stack.
    if (one->size > sizeof(double) && is_vector(first) != is_vector(second)) return false;
    if (travels_in_memory(one) != travels_in_memory(other)) return false;
    if (travels_in_memory(one))
        return is_result || round_up(one->align, 8) == round_up(other->align, 8);
    return shape_word_class(one, 0) == shape_word_class(other, 0) &&
           shape_word_class(one, 1) == shape_word_class(other, 1);
}

static inline void describe_passing(const Signature *type, char passed_as[3]) {
    const Shape *shape = &type->shape;
    if (is_never_described(type) || (shape->needs_memory && shape->size <= SHAPE_REGISTER_BYTES)) {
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
