#include "runtime/boxed.h"

#include "runtime/methods.h"
#include "runtime/selector.h"

autumn_adapter *boxed_adapter;

void autumn_set_adapter(autumn_adapter *adapter) { store_release(&boxed_adapter, adapter); }

void autumn_shadow_method(Class cls, SEL name, IMP imp, const char *types) {
    SEL typed = sel_registerTypedName_np(selector_name(name), types);
    LOCK_RUNTIME_FOR_SCOPE;
    class_link(cls);
    method_add(cls, typed, imp);
}
