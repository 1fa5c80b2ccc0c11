#include "autumn/demangle.h"

#include "common/text.h"

#include <string.h>

// Its header is for C++ only.
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

// clang writes _i_Class_Category_selector, or _c_ for a class method, with an underscore for each
// colon. An underscore that was there already cannot be told apart, unless it starts a name.
static const char *demangle_method(const char *symbol) {
    const char *cls = symbol + strlen("_i_");
    const char *class_end = strchr(cls + strspn(cls, "_"), '_');
    const char *category_end = class_end ? strchr(class_end + 1, '_') : NULL;
    if (!category_end || !category_end[1]) return symbol;
    const char *selector = category_end + 1;
    // After the method's own name, a dot starts that of a static variable.
    int length = 1 + (int)strcspn(selector + 1, ".");
    char *name = text_format("%.*s", length, selector);
    if (text_ends_with(name, "_"))
        for (char *each = name + strspn(name, "_"); (each = strchr(each, '_'));) *each = ':';
    int category_length = (int)(category_end - class_end - 1);
    const char *category =
        category_length ? text_format("(%.*s)", category_length, class_end + 1) : "";
    return text_format("%c[%.*s%s %s]%s", symbol[1] == 'c' ? '+' : '-', (int)(class_end - cls), cls,
                       category, name, selector + length);
}

const char *demangle(const char *symbol) {
    if (text_after(symbol, "_i_") || text_after(symbol, "_c_")) return demangle_method(symbol);
    const char *name = text_after(symbol, "_Z") ? __cxa_demangle(symbol, NULL, NULL, NULL) : NULL;
    return name ? name : symbol;
}
