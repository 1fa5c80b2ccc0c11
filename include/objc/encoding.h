// Reading type encodings. A malformed encoding stops the program with a message that quotes it.
#ifndef AUTUMN_OBJC_ENCODING_H
#define AUTUMN_OBJC_ENCODING_H

#include <objc/runtime.h>

OBJC_BEGIN_DECLS

OBJC_PUBLIC const char *objc_skip_type_qualifiers(const char *type);
OBJC_PUBLIC const char *objc_skip_typespec(const char *type);
// Also skips the frame offset that follows a type in a method's encoding.
OBJC_PUBLIC const char *objc_skip_argspec(const char *type);

OBJC_PUBLIC size_t objc_sizeof_type(const char *type);
OBJC_PUBLIC size_t objc_alignof_type(const char *type);
// The size rounded up to the type's alignment, and to a whole number of words.
OBJC_PUBLIC size_t objc_aligned_size(const char *type);
OBJC_PUBLIC size_t objc_promoted_size(const char *type);

#define _F_CONST 0x01
#define _F_IN 0x01
#define _F_OUT 0x02
#define _F_INOUT 0x03
#define _F_BYCOPY 0x04
#define _F_BYREF 0x08
#define _F_ONEWAY 0x10
#define _F_GCINVISIBLE 0x20
OBJC_PUBLIC unsigned objc_get_type_qualifiers(const char *type);

OBJC_PUBLIC OBJC_NONPORTABLE SEL method_getTypedSelector_np(Method method);
OBJC_PUBLIC unsigned method_get_number_of_arguments(Method method);

// A cursor over the members of a struct. Call next_member before each get_info.
struct objc_struct_layout {
    const char *original_type;
    const char *type;
    const char *prev_type;
    unsigned record_size;
    unsigned record_align;
};
OBJC_PUBLIC void objc_layout_structure(const char *type, struct objc_struct_layout *layout);
OBJC_PUBLIC BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout);
OBJC_PUBLIC void objc_layout_structure_get_info(struct objc_struct_layout *layout, unsigned *offset,
                                                unsigned *align, const char **type);

OBJC_END_DECLS

#endif
