// For dynamic languages whose methods take and return only objects.
//
// Such a language gives its selectors and methods *boxed* types, whose result is AUTUMN_BOXED. A
// boxed send finds the nearest method of its name, whatever the types, and so does any send that
// meets a boxed method. If only one of the two is boxed, the language supplies the function that
// converts. The runtime caches that like a method, and drops it when the method changes.
#ifndef AUTUMN_LANGUAGES_H
#define AUTUMN_LANGUAGES_H

#include <objc/objc-types.h>

OBJC_BEGIN_DECLS

// No other method has both qualifiers, since they contradict each other.
#define AUTUMN_BOXED bycopy byref id

static inline BOOL autumn_types_are_boxed(const char *types) {
    return types && types[0] == 'O' && types[1] == 'R';
}

// Gives what to call for a send of `selector` that has found `imp` for instances of `cls`. `types`
// are the method's, with the signatures of its blocks. Both are NULL if a boxed send has found no
// method and no forwarding target. The selector has no types only in a send to super that the
// runtime could find none for. It runs under no lock, may be asked again, and must not throw.
typedef IMP autumn_adapter(Class cls, SEL selector, IMP imp, const char *types);

// A process has one, which must be set before the first boxed send. Until then, no types are boxed.
OBJC_PUBLIC void autumn_set_adapter(autumn_adapter *adapter);

// Adds a method even if the class has one of that name. Reflection and untyped sends then find the
// new one, so a boxed method can be shown with the types of one that it overrides.
OBJC_PUBLIC void autumn_shadow_method(Class cls, SEL name, IMP imp, const char *types);

OBJC_END_DECLS

#endif
