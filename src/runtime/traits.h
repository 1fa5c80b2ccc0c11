// Which messages the runtime may skip for a class's instances, and how they are built and torn
// down. Worked out at first need; forgotten when a method that it rests on changes.
#pragma once

#include "runtime/class.h"

typedef struct {
    uint32_t offset;
    bool is_weak;
} OwnedSlot;

// One class's part in building and tearing down an instance. Immutable once published.
typedef struct Lifecycle {
    const struct Lifecycle *inherited;
    IMP construct;
    // If the compiled destructor would only let go of object ivars, they are listed instead.
    IMP destruct;
    unsigned slot_count;
    OwnedSlot slots[]; // And then one with an offset of zero.
} Lifecycle;

uint64_t traits_work_out(Class cls);

// The class's flags, with its traits among them.
FAST_PATH uint64_t class_traits(Class cls) {
    uint64_t flags = class_flags(cls);
    return LIKELY(flags & CLASS_TRAITS_KNOWN) ? flags : traits_work_out(cls);
}

// NULL if instances need no building or tearing down.
FAST_PATH const Lifecycle *class_lifecycle(Class cls) {
    return class_traits(cls) & CLASS_META ? NULL : load_acquire(&cls->lifecycle);
}

// Works out again all that were forgotten.
void traits_refresh(void);

// Sets one of the flags that describe instances.
void traits_add_instance_flag(Class cls, uint64_t flag);

// The rest are called under the runtime lock. A metaclass stands for its class.
bool traits_depend_on(const char *method_name);
void traits_note_replacement(Class owner, const char *method_name);
void traits_forget(Class cls);
