// Where the Arm procedure call standard passes a value. See convention.h.
#pragma once

enum { MOST_UNIFORM_MEMBERS = 4 };

// The size of each member, if the value travels in vector registers, one for each. Otherwise zero.
static inline size_t vector_register_bytes(const Shape *shape) {
    size_t each = shape->uniform.kind & UNIFORM_SIZE_MASK;
    return shape->uniform.bytes == shape->size && shape->size <= MOST_UNIFORM_MEMBERS * each ? each
                                                                                             : 0;
}

static inline bool travels_in_memory(const Shape *shape) {
    return shape->size > SHAPE_REGISTER_BYTES && !vector_register_bytes(shape);
}

static inline ReturnKind return_kind(const Signature *result) {
    return travels_in_memory(&result->shape) ? RETURNS_IN_MEMORY : RETURNS_IN_REGISTERS;
}

static inline bool take_same_places(const Signature *first, const Signature *second,
                                    bool is_result) {
    const Shape *one = &first->shape, *other = &second->shape;
    if (vector_register_bytes(one) != vector_register_bytes(other)) return false;
    // An argument in memory is passed by its address. One that is aligned to two words starts in
    // an even register.
    return is_result || travels_in_memory(one) ||
           round_up(one->align, 8) == round_up(other->align, 8);
}

static inline void describe_passing(const Signature *type, char passed_as[3]) {
    const Shape *shape = &type->shape;
    size_t each = vector_register_bytes(shape);
    bool needs_even_register =
        !each && !travels_in_memory(shape) && shape->align > sizeof(long long);
    if (!shape->size || needs_even_register || is_never_described(type)) {
        passed_as[0] = '?';
    } else if (each) {
        passed_as[0] = each == sizeof(float)    ? _C_FLT
                       : each == sizeof(double) ? _C_DBL
                                                : _C_LNG_DBL;
        passed_as[1] = (char)('0' + shape->size / each);
    } else if (!travels_in_memory(shape)) {
        passed_as[0] = _C_LNG_LNG;
        if (shape->size > sizeof(long long)) passed_as[1] = _C_LNG_LNG;
    }
}
