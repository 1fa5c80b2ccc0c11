// The public functions that read type encodings. A malformed one stops the program.
#include "os/own_memory.h"
#include "os/report.h"
#include "runtime/encoding_parser.h"

#include <objc/encoding.h>
#include <string.h>

static _Noreturn void refuse(const char *type, const char *fault) {
    enum { QUOTED_LENGTH = 120 };
    fatal("cannot read the type encoding \"%.*s%s\": %s", QUOTED_LENGTH, type,
          strlen(type) > QUOTED_LENGTH ? "..." : "", fault);
}

// Moves `*type` past what it reads.
static Shape must_read(const char **type) {
    if (!*type) return shape_of_unknown();
    TypeReader reader = {.at = *type};
    Shape shape = read_type(&reader);
    if (reader.fault) refuse(*type, reader.fault);
    *type = reader.at;
    return shape;
}

const char *objc_skip_type_qualifiers(const char *type) {
    return type ? skip_qualifiers(type) : NULL;
}

const char *objc_skip_typespec(const char *type) {
    must_read(&type);
    return type;
}

const char *objc_skip_argspec(const char *type) {
    return type ? skip_frame_offset(objc_skip_typespec(type)) : NULL;
}

size_t objc_sizeof_type(const char *type) { return must_read(&type).size; }

size_t objc_alignof_type(const char *type) { return must_read(&type).align; }

size_t objc_aligned_size(const char *type) {
    Shape shape = must_read(&type);
    return round_up(shape.size, shape.align);
}

size_t objc_promoted_size(const char *type) {
    return round_up(objc_sizeof_type(type), sizeof(void *));
}

unsigned objc_get_type_qualifiers(const char *type) {
    unsigned flags = 0;
    for (const char *end = objc_skip_type_qualifiers(type); type != end; type++) {
        switch (*type) {
        case _C_CONST: // The two share a flag.
        case _C_IN: flags |= _F_IN; break;
        case _C_OUT: flags |= _F_OUT; break;
        case _C_INOUT: flags |= _F_INOUT; break;
        case _C_BYCOPY: flags |= _F_BYCOPY; break;
        case _C_BYREF: flags |= _F_BYREF; break;
        case _C_ONEWAY: flags |= _F_ONEWAY; break;
        case GC_INVISIBLE: flags |= _F_GCINVISIBLE; break;
        }
    }
    return flags;
}

// In a layout, `prev_type` is the current member and `type` the next. `record_size` and
// `record_align` cover the members before the current one, and at the end the whole record.
void objc_layout_structure(const char *type, struct objc_struct_layout *layout) {
    if (!type) refuse("", "it is not a struct or a union");
    const char *record = skip_qualifiers(type);
    if (*record != _C_STRUCT_B && *record != _C_UNION_B)
        refuse(type, "it is not a struct or a union");
    if (objc_sizeof_type(type) > UINT_MAX) refuse(type, "it is too large for a layout cursor");
    TypeReader reader = {.at = record};
    read_record_name(&reader);
    *layout =
        (struct objc_struct_layout){.original_type = record, .type = reader.at, .record_align = 1};
}

static bool is_union(const struct objc_struct_layout *layout) {
    return *layout->original_type == _C_UNION_B;
}

// objc_layout_structure has checked the whole record, so reading a member cannot fail.
static Shape read_member_at(const char **member) {
    TypeReader reader = {.at = *member, .depth = 1};
    Shape shape = read_type(&reader);
    *member = reader.at;
    return shape;
}

static Shape current_member(const struct objc_struct_layout *layout) {
    const char *member = layout->prev_type;
    return member ? read_member_at(&member) : shape_of_unknown();
}

BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout) {
    Shape record = {.size = layout->record_size, .align = layout->record_align};
    if (layout->prev_type) {
        Shape member = current_member(layout);
        shape_add_member(&record, &member, is_union(layout));
    }
    bool has_member = *layout->type != _C_STRUCT_E && *layout->type != _C_UNION_E;
    layout->prev_type = has_member ? layout->type : NULL;
    if (has_member)
        read_member_at(&layout->type);
    else
        shape_finish_record(&record);
    layout->record_size = record.size;
    layout->record_align = record.align;
    return has_member;
}

void objc_layout_structure_get_info(struct objc_struct_layout *layout, unsigned *offset,
                                    unsigned *align, const char **type) {
    Shape member = current_member(layout);
    if (offset) *offset = is_union(layout) ? 0 : shape_member_offset(&member, layout->record_size);
    if (align) *align = member.align;
    if (type) *type = layout->prev_type ? skip_field_name(layout->prev_type) : NULL;
}

static bool must_advance(Signature *signature, const char *types) {
    bool has_type = signature_next(signature);
    if (signature->reader.fault) refuse(types, signature->reader.fault);
    return has_type;
}

unsigned method_getNumberOfArguments(Method method) {
    const char *types = method_getTypeEncoding(method);
    if (!types) return 0;
    Signature signature = signature_of(types);
    unsigned count = 0;
    while (must_advance(&signature, types)) count++;
    return count ? count - 1 : 0;
}

unsigned method_get_number_of_arguments(Method method) {
    return method_getNumberOfArguments(method);
}

// Position 0 is the result. Gives NULL if the method has no such type.
static const char *find_type(Method method, size_t position, size_t *length) {
    const char *types = method_getTypeEncoding(method);
    if (!types) return NULL;
    Signature signature = signature_of(types);
    for (size_t i = 0; i <= position; i++)
        if (!must_advance(&signature, types)) return NULL;
    *length = signature.end - signature.start;
    return signature.start;
}

static char *copy_type(Method method, size_t position) {
    size_t length;
    const char *type = find_type(method, position, &length);
    return type ? must_copy_text(type, length) : NULL;
}

// Fills the buffer as strncpy does: callers pass a single char to get the type's code.
static void get_type(Method method, size_t position, char *buffer, size_t size) {
    if (!buffer) return;
    memset(buffer, 0, size);
    size_t length;
    const char *type = find_type(method, position, &length);
    if (type) memcpy(buffer, type, smaller(length, size));
}

char *method_copyReturnType(Method method) { return copy_type(method, 0); }

char *method_copyArgumentType(Method method, unsigned index) {
    return copy_type(method, (size_t)index + 1);
}

void method_getReturnType(Method method, char *buffer, size_t size) {
    get_type(method, 0, buffer, size);
}

void method_getArgumentType(Method method, unsigned index, char *buffer, size_t size) {
    get_type(method, (size_t)index + 1, buffer, size);
}
