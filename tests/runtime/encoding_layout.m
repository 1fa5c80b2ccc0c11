// A layout cursor gives each member's real offset, alignment and type.
#include "check.h"
#include <objc/encoding.h>

static struct objc_struct_layout layout;

static bool next_is(size_t expected_offset, size_t expected_align, const char *prefix) {
    if (!objc_layout_structure_next_member(&layout)) return false;
    unsigned offset, align;
    const char *type;
    objc_layout_structure_get_info(&layout, NULL, NULL, NULL);
    objc_layout_structure_get_info(&layout, &offset, &align, &type);
    return offset == expected_offset && align == expected_align &&
           strncmp(type, prefix, strlen(prefix)) == 0;
}

static bool ends_at(size_t size) {
    return !objc_layout_structure_next_member(&layout) && layout.record_size == size;
}

#define NEXT_IS(Record, member, Type)                                                              \
    next_is(offsetof(Record, member), _Alignof(Type), @encode(Type))

typedef struct {
    char tag;
    short value;
} Inner;
typedef struct {
    char tag;
    double real;
    Inner inner;
    int items[3];
    long double wide;
    char end;
} Outer;
typedef struct {
    char tag;
    int first : 9, second : 3;
    char end;
} Bits;
typedef union {
    char bytes[9];
    double real;
} Either;

int main(void) {
    objc_layout_structure(@encode(Outer), &layout);
    CHECK(NEXT_IS(Outer, tag, char));
    CHECK(NEXT_IS(Outer, real, double));
    CHECK(NEXT_IS(Outer, inner, Inner));
    CHECK(NEXT_IS(Outer, items, int[3]));
    CHECK(NEXT_IS(Outer, wide, long double));
    CHECK(NEXT_IS(Outer, end, char));
    CHECK(ends_at(sizeof(Outer)) && ends_at(sizeof(Outer)));
    CHECK(layout.record_align == _Alignof(Outer));

    objc_layout_structure(@encode(Bits), &layout);
    CHECK(NEXT_IS(Bits, tag, char));
    CHECK(next_is(1, 4, "b8i9") && next_is(2, 4, "b17i3"));
    CHECK(NEXT_IS(Bits, end, char));
    CHECK(ends_at(sizeof(Bits)));

    objc_layout_structure(@encode(Either), &layout);
    CHECK(NEXT_IS(Either, bytes, char[9]) && NEXT_IS(Either, real, double));
    CHECK(ends_at(sizeof(Either)));

    objc_layout_structure("r{?=\"plain\"@\"typed\"@\"Text\"\"vector\"\"tag\"c}", &layout);
    CHECK(next_is(0, 8, "@") && next_is(8, 8, "@\"Text\"") && next_is(16, 1, ""));
    CHECK(next_is(16, 1, "c") && ends_at(24));

    objc_layout_structure("{Opaque}", &layout);
    CHECK(ends_at(0));
}
