// Type encodings. A tab parts two of them, which are also compared.
#include "runtime/encoding.h"
#include "target.h"

#include <autumn/foundation.h>
#include <objc/encoding.h>
#include <string.h>

// Here a method is its encoding.
const char *method_getTypeEncoding(Method method) { return (const char *)method; }

static void read_as_type(const void *type) {
    REQUIRE(objc_skip_argspec(type) <= strchr(type, '\0'));
    REQUIRE(__builtin_popcountl(objc_alignof_type(type)) == 1);
    REQUIRE(objc_aligned_size(type) >= objc_sizeof_type(type));
    REQUIRE(objc_promoted_size(type) >= objc_sizeof_type(type));
    objc_get_type_qualifiers(type);
    struct objc_struct_layout layout;
    objc_layout_structure(type, &layout);
    for (unsigned offset; objc_layout_structure_next_member(&layout);) {
        objc_layout_structure_get_info(&layout, &offset, NULL, NULL);
        REQUIRE(offset <= objc_sizeof_type(type));
    }
}

static void read_as_method(const void *types) {
    autumn_type described[4];
    const char *fault;
    size_t count = autumn_read_types(types, described, 4, &fault);
    unsigned arguments = method_getNumberOfArguments((Method)types);
    REQUIRE(count ? count == arguments + 1 : fault && !arguments);
    char start[3];
    method_getReturnType((Method)types, start, sizeof start);
    char *last = method_copyArgumentType((Method)types, arguments - 1);
    REQUIRE(!last == !arguments);
    free(last);
}

void fuzz(char *input, size_t size) {
    (void)size;
    const char *tab = strchrnul(input, '\t'), *second = tab + (*tab != '\0');
    char *first = strndup(input, tab - input);
    attempt(read_as_type, first);
    attempt(read_as_method, first);
    encoding_return_kind(first);
    REQUIRE(encodings_equal(first, second) == encodings_equal(second, first));
    REQUIRE(encodings_share_convention(first, second) == encodings_share_convention(second, first));
    REQUIRE(encodings_agree_on_objects(first, second) == encodings_agree_on_objects(second, first));
    free(first);
}
