#include "rows.h"
#include <objc/encoding.h>
#include <stdio.h>

static const struct {
    const char *type;
    long size;
} parts[] = {{"@", 8}, {"d", 8}, {"{_NSRange=QQ}", 16}, {"^v", 8}};
enum { PART_COUNT = sizeof parts / sizeof *parts, ROOM_FOR_PART = 32 };

static const char *make_struct(long members, size_t *size) {
    char *type = make_array(members + 1, ROOM_FOR_PART), *end = stpcpy(type, "{Record=");
    *size = 0;
    for (long i = 0; i < members; i++) {
        end = stpcpy(end, parts[i % PART_COUNT].type);
        *size += parts[i % PART_COUNT].size;
    }
    *end = '}';
    return type;
}

static const char *make_signature(long arguments) {
    char *types = make_array(arguments + 1, ROOM_FOR_PART);
    long offset = 16;
    size_t size;
    make_struct(arguments, &size);
    char *end = types + sprintf(types, "v%zu@0:8", offset + size);
    for (long i = 0; i < arguments; i++) {
        end += sprintf(end, "%s%ld", parts[i % PART_COUNT].type, offset);
        offset += parts[i % PART_COUNT].size;
    }
    return types;
}

ROW(encoding_struct_size, 4, "members") {
    size_t bytes;
    const char *type = make_struct(size, &bytes);
    time_passes(size, ^{
        CHECK(objc_sizeof_type(type) == bytes && objc_alignof_type(type) == 8);
    });
}

ROW(encoding_layout, 4, "members") {
    size_t bytes;
    const char *type = make_struct(size, &bytes);
    time_passes(size, ^{
        struct objc_struct_layout layout;
        objc_layout_structure(type, &layout);
        long members = 0;
        for (; objc_layout_structure_next_member(&layout); members++) {
            unsigned offset, align;
            const char *member;
            objc_layout_structure_get_info(&layout, &offset, &align, &member);
            CHECK(align == 8 && *member == *parts[members % PART_COUNT].type);
        }
        CHECK(members == size);
    });
}

// As a method signature reads its types.
ROW(encoding_signature, 4, "arguments") {
    const char *types = make_signature(size);
    size_t bytes;
    make_struct(size, &bytes);
    time_passes(size, ^{
        size_t sum = 0;
        for (const char *type = objc_skip_argspec(types); *type; type = objc_skip_argspec(type))
            sum +=
                objc_get_type_qualifiers(type) + objc_sizeof_type(objc_skip_type_qualifiers(type));
        CHECK(sum == 16 + bytes);
    });
}

// The count, the result and the last argument.
ROW(encoding_of_method, 4, "arguments") {
    Class cls = make_class(root_class(), "Subject");
    SEL selector = sel_registerName("with:");
    CHECK(class_addMethod(cls, selector, give_one, make_signature(size)));
    Method method = class_getInstanceMethod(cls, selector);
    time_passes(size, ^{
        char type[ROOM_FOR_PART];
        CHECK(method_getNumberOfArguments(method) == size + 2);
        method_getReturnType(method, type, sizeof type);
        CHECK(*type == 'v');
        method_getArgumentType(method, size + 1, type, sizeof type);
        CHECK(*type == *parts[(size - 1) % PART_COUNT].type);
    });
}
