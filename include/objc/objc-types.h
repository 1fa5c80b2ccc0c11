// The types and constants of the language. Programs include objc/runtime.h.
#ifndef AUTUMN_OBJC_TYPES_H
#define AUTUMN_OBJC_TYPES_H

#include <limits.h>
#include <objc/objc-visibility.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

// GNUstep code selects its runtime features by this macro.
#ifndef __GNUSTEP_RUNTIME__
#define __GNUSTEP_RUNTIME__
#endif

typedef struct objc_class *Class;
typedef struct objc_object {
    Class isa; // Use object_getClass: a tagged pointer has no such field.
} *id;
// Equal selectors may be different pointers. Compare them with sel_isEqual.
typedef struct objc_selector *SEL;
typedef id (*IMP)(id, SEL, ...);
typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_category *Category;
typedef struct objc_property *objc_property_t;

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_protocol Protocol;
#endif

#ifdef STRICT_APPLE_COMPATIBILITY
typedef signed char BOOL;
#else
typedef unsigned char BOOL;
#endif

#ifndef YES
#if __has_feature(objc_bool)
#define YES __objc_yes
#define NO __objc_no
#else
#define YES ((BOOL)1)
#define NO ((BOOL)0)
#endif
#endif

#ifndef nil
#if defined(__cplusplus) && __cplusplus >= 201103L
#define nil nullptr
#define Nil nullptr
#else
#define nil ((id)0)
#define Nil ((Class)0)
#endif
#endif

// The receiver of a send to super, and the class in which the search starts.
struct objc_super {
    __unsafe_unretained id receiver;
#ifdef __cplusplus
    Class super_class;
#else
    __extension__ union {
        __unsafe_unretained Class super_class;
        __unsafe_unretained Class class;
    };
#endif
};

struct objc_method_description {
    SEL name;
    const char *types;
};

typedef struct {
    const char *name;
    const char *value;
} objc_property_attribute_t;

// A pointer with any of these bits set is a tagged pointer: the value is the object.
#define OBJC_SMALL_OBJECT_MASK 7
#define OBJC_SMALL_OBJECT_SHIFT 3

// Type codes. They are macros because Foundation tests them with #ifdef.
#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_BOOL 'B'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_COMPLEX 'j'
#define _C_BFLD 'b'
#define _C_VOID 'v'
#define _C_UNDEF '?'
#define _C_PTR '^'
#define _C_CHARPTR '*'
#define _C_ATOM '%'
#define _C_VECTOR '!'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_UNION_B '('
#define _C_UNION_E ')'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_ATOMIC 'A'
#define _C_CONST 'r'
#define _C_IN 'n'
#define _C_INOUT 'N'
#define _C_OUT 'o'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'

#endif
