#include "migrate/ownership/slots.h"

#include "common/text.h"
#include "migrate/ownership/calls.h"
#include "migrate/ownership/keepers.h"
#include "migrate/text/edits.h"
#include "migrate/text/reports.h"

typedef struct {
    const char *name;
    LIST(Slot *) slots; // That it releases.
    bool is_given_nil;
} Setter;

typedef struct {
    const char *name;
    const Slot *needed; // An unretained ivar that its -dealloc may use.
} Implementation;

typedef struct {
    Place place;
    const char *name;
    Classes classes;
} Lingering;

static Table slots, setters, implemented_classes, refusing_classes, their_superclasses;
static LIST(Lingering) lingerings;

Slot *slot_named(const char *key) { return table_get(&slots, key, sizeof(Slot)); }

static Setter *setter_named(const char *name) { return table_get(&setters, name, sizeof(Setter)); }

void slots_note_implementation(const char *class_name) {
    table_get(&implemented_classes, class_name, sizeof(Implementation));
}

void slots_note_refusal_of_weak(const Classes *classes) {
    FOR_EACH_ITEM(name, *classes)
        table_get(name == classes->items ? &refusing_classes : &their_superclasses, *name,
                  sizeof *name);
}

void slots_note_setter(const char *name, Slot *slot) {
    Setter *setter = setter_named(name);
    APPEND(setter->slots, slot);
}

void slots_note_clearing(const char *setter) { setter_named(setter)->is_given_nil = true; }

void slots_note_lingering(Place place, const char *name, Classes classes) {
    APPEND(lingerings, (Lingering){place, name, classes});
}

static bool can_be_weak(const Slot *slot) {
    // While an object is in -dealloc, weak references to it are nil already.
    if (slot->refuses_weak || calls_reach("dealloc", slot->key)) return false;
    FOR_EACH_ITEM(class_name, slot->classes)
        if (table_find(&refusing_classes, *class_name)) return false;
    return slot->classes.count ? !table_find(&their_superclasses, slot->classes.items[0])
                               : !refusing_classes.records.count;
}

static void qualify(const Slot *slot, const char *ownership) {
    bool is_default = text_equals(ownership, "strong");
    FOR_EACH_ITEM(each, slot->attributes)
        if (!is_default || each->place.span.end > each->place.span.begin)
            edit_replace(each->place, text_format("%s%s%s", each->before, ownership, each->after));
    // A later run, for the ivar's own class, may not see the stores that decide it now.
    bool is_for_later = slot->is_ivar && !slot->is_implemented;
    if ((is_default && !is_for_later) || slot->is_marked_unretained || slot->is_marked_strong)
        return;
    FOR_EACH_ITEM(each, slot->declarations)
        edit_insert(each->source, each->span.begin, text_format("__%s ", ownership));
}

static void report_slot(const Slot *slot, Place place, const char *reason, const char *remedy) {
    report(place, text_format("'%s' %s", slot->name, reason), remedy);
}

static bool is_unretained(const Slot *slot) { return !slot->owned.source && !slot->is_released; }

static void check_owning(const Slot *slot) {
    if (slot->is_marked_unretained)
        report_slot(slot, slot->owned, "is marked as unretained, but is given a retained object",
                    "remove the mark");
    else if (slot->borrowed.source && (!slot->is_plain_value || slot->is_given_c_pointer))
        report_slot(slot, slot->borrowed, "owns its object elsewhere, but not here",
                    "retain it in every store, or in none");
    else if (slot->is_released || (slot->is_plain_value && !slot->has_doubtful_store))
        return;
    else if (slot->is_ivar ? slot->is_implemented : slot->has_doubtful_store)
        report_slot(slot, slot->owned, "is never released, and ARC would end its object",
                    slot->is_ivar ? "release it in -dealloc" : "release it, or rename the method");
    else if (slot->replaced.source)
        report_slot(slot, slot->replaced,
                    "is never released, and ARC would end the object that this replaces",
                    "store only if it is nil, or release it first");
}

static bool is_strong(const Slot *slot) {
    // To retain a string changes nothing that a program can see.
    return !is_unretained(slot) || slot->is_marked_strong ||
           (slot->is_plain_value && slot->borrowed.source && !slot->attributes.count &&
            !slot->is_marked_unretained);
}

// ARC gives the callee the address of a copy, and stores that back afterwards.
static void check_loans(const Slot *slot) {
    FOR_EACH_ITEM(loan, slot->loans)
        if (calls_reach(loan->callee, slot->key))
            report_slot(slot, loan->place, "is passed by address to code that may also use it",
                        "pass a local variable, and store that afterwards");
}

static void check_lingering(const Lingering *variable) {
    FOR_EACH_ITEM(name, variable->classes) {
        const Implementation *class = table_find(&implemented_classes, *name);
        if (!class || !class->needed) continue;
        report(variable->place,
               text_format("'%s' would keep its object past a later release, and its -dealloc uses "
                           "the unretained '%s'",
                           variable->name, class->needed->name),
               "set it to nil at this point");
        return;
    }
}

static void decide(Slot *slot) {
    Implementation *class = slot->owner ? table_find(&implemented_classes, slot->owner) : NULL;
    slot->is_implemented |= class != NULL;
    slot->is_strong = is_strong(slot);
    if (slot->is_strong)
        check_loans(slot);
    else if (class && calls_reach(calls_dealloc_of(class->name), slot->key))
        class->needed = slot;
    if (slot->owned.source) {
        check_owning(slot);
        qualify(slot, "strong");
    } else if (slot->is_released) {
        if (slot->borrowed.source)
            report_slot(slot, slot->borrowed, "is released elsewhere, but is not retained here",
                        "retain it, or remove the release");
    } else if (slot->is_ivar && !slot->is_implemented && !slot->is_marked_unretained) {
        if (slot->borrowed.source)
            report_slot(slot, slot->borrowed,
                        "would retain this, but its class is not being converted",
                        "convert that class too, or mark the ivar __unsafe_unretained");
    } else if (!slot->is_strong && (slot->is_ivar || slot->borrowed.source)) {
        keepers_mark_unretained(slot);
        qualify(slot, slot->attributes.count && !slot->is_marked_unretained && can_be_weak(slot)
                          ? "weak"
                          : "unsafe_unretained");
    }
}

static void advise_for_collector(const Slot *slot) {
    if (is_unretained(slot) && slot->borrowed.source && !slot->is_plain_value &&
        !slot->is_marked_unretained && !slot->is_marked_strong)
        report_slot(slot, slot->declarations.count ? slot->declarations.items[0] : slot->borrowed,
                    "does not retain its object, but the collector would keep it",
                    "make it __weak, or its property weak");
}

void slots_decide(bool to_collector) {
    FOR_EACH_ITEM(each, setters.records) {
        const Setter *setter = *each;
        FOR_EACH_ITEM(slot, setter->slots) (*slot)->is_released |= setter->is_given_nil;
    }
    FOR_EACH_ITEM(slot, slots.records) to_collector ? advise_for_collector(*slot) : decide(*slot);
    if (to_collector) return;
    FOR_EACH_ITEM(variable, lingerings) check_lingering(variable);
    keepers_settle();
}
