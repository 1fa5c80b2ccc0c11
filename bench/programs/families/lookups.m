#include "rows.h"
#include <objc/slot.h>

// Times a lookup of each of an object's methods. It is a macro so that it adds no call.
#define TIME_LOOKUP(imp)                                                                           \
    SEL *selectors = make_selectors("own", size);                                                  \
    Class cls = make_class(root_class(), "Subject");                                               \
    add_methods(cls, selectors, size);                                                             \
    id object = [cls new];                                                                         \
    time_passes(size, ^{                                                                           \
        __attribute__((unused)) struct objc_super target = {object, cls};                          \
        __attribute__((unused)) uint64_t version;                                                  \
        for (long i = 0; i < size; i++) {                                                          \
            SEL selector = selectors[i];                                                           \
            CHECK((imp) == give_one);                                                              \
        }                                                                                          \
    })

ROW(lookup_imp, 20, "methods") { TIME_LOOKUP(objc_msg_lookup(object, selector)); }

ROW(lookup_super, 20, "methods") { TIME_LOOKUP(objc_msg_lookup_super(&target, selector)); }

ROW(lookup_in_class, 20, "methods") { TIME_LOOKUP(class_getMethodImplementation(cls, selector)); }

ROW(slot_in_class, 20, "methods") { TIME_LOOKUP(objc_get_slot2(cls, selector, &version)->method); }

ROW(slot_for_receiver, 20, "methods") {
    TIME_LOOKUP(objc_slot_lookup_version(&target.receiver, selector, &version)->method);
}
