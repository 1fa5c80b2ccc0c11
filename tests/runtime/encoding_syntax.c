// Each form of encoding is skipped whole, and nothing after it.
#include "check.h"
#include <objc/encoding.h>

static bool is_one_type(const char *type, size_t size) {
    char followed[200];
    snprintf(followed, sizeof followed, "%s16d24", type);
    return objc_skip_typespec(followed) == followed + strlen(type) &&
           strcmp(objc_skip_argspec(followed), "d24") == 0 && objc_sizeof_type(followed) == size;
}

int main(void) {
    CHECK(is_one_type("@\"Text<Copying><Coding>\"", 8));
    CHECK(is_one_type("@?<v@?@\"Text\"@?<i@?{Pair<int, int>=ii}@\"<Copying>\">>", 8));
    CHECK(is_one_type("rnNoORV^rAi", 8));
    CHECK(is_one_type("{Opaque}", 0));
    CHECK(is_one_type("^(Opaque)", 8));

    // After '@' in a struct of named fields, a quoted word is a class or the next field.
    CHECK(is_one_type("{?=\"first\"@\"i\"i}", 16));
    CHECK(is_one_type("{?=\"first\"@\"i\"}", 8));
    CHECK(is_one_type("{?=\"first\"@\"Text\"\"second\"i}", 16));
    CHECK(is_one_type("{?=\"first\"^@\"second\"[2@\"Text\"]}", 24));
    CHECK(is_one_type("{?=@\"Text\"i}", 16));

    // clang writes a space, or nothing, for some types.
    CHECK(is_one_type(" ", 0));
    CHECK(is_one_type("", 0));
    CHECK(is_one_type("^", 8));
    CHECK(is_one_type("{?=[2] i^}", 16));

    CHECK_TEXT(objc_skip_argspec("i+8d-16"), "d-16");
    CHECK_TEXT(objc_skip_argspec("d-16"), "");
    CHECK_TEXT(objc_skip_type_qualifiers("rnNoORVA^ri"), "^ri");
    CHECK(objc_get_type_qualifiers("^ri") == 0);
    CHECK(objc_get_type_qualifiers("r*") == _F_CONST);
    CHECK(objc_get_type_qualifiers("nO@") == (_F_IN | _F_BYCOPY));
    CHECK(objc_get_type_qualifiers("oR@") == (_F_OUT | _F_BYREF));
    CHECK(objc_get_type_qualifiers("N|^i") == (_F_INOUT | _F_GCINVISIBLE));
    CHECK(objc_get_type_qualifiers("Vv") == _F_ONEWAY);
}
