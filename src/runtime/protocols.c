#include "runtime/protocols.h"

#include "os/own_memory.h"
#include "runtime/class_table.h"
#include "runtime/properties.h"
#include "runtime/selector.h"

#include <string.h>

// Each is exported under the name that compiled code uses, and the one that libobjc2 uses.
#define BUILT_IN_CLASS(name)                                                                       \
    OBJC_PUBLIC struct objc_class _OBJC_CLASS_##name;                                              \
    OBJC_PUBLIC extern struct objc_class name##_class __asm__("._OBJC_CLASS_" #name)               \
        __attribute__((alias("_OBJC_CLASS_" #name)));                                              \
    OBJC_PUBLIC Class name##_reference __asm__("._OBJC_REF_CLASS_" #name) = &_OBJC_CLASS_##name

BUILT_IN_CLASS(Object);
BUILT_IN_CLASS(Protocol);
static struct objc_class unregistered_protocol_class;

enum { MOST_DESCRIPTIONS_TO_SCAN = 12 };

// These are under the runtime lock.
static Table protocols;
static Table namesakes; // From a loaded protocol to an earlier one of its name.
// The compiler leaves no room in a protocol, so its indexes are found by what they cover.
static Table description_indexes, property_indexes;

static void *record_for(Table *records, const void *key, size_t size) {
    void *record = table_get(records, key);
    if (!record) table_add(records, (uintptr_t)key, record = must_allocate(size));
    return record;
}

static bool is_registered(const Protocol *protocol) {
    return load_acquire(&protocol->isa) != &unregistered_protocol_class;
}

AT_START(LAYER_RUNTIME) void define_protocol_classes(void) {
    static struct objc_class metas[3];
    const uint64_t loaded = CLASS_ANNOUNCED | CLASS_LOAD_QUEUED;
    LOCK_RUNTIME_FOR_SCOPE;
    class_define(&_OBJC_CLASS_Object, &metas[0], Nil, "Object", loaded);
    class_define(&_OBJC_CLASS_Protocol, &metas[1], &_OBJC_CLASS_Object, "Protocol",
                 loaded | CLASS_UNCOUNTED);
    class_define(&unregistered_protocol_class, &metas[2], &_OBJC_CLASS_Protocol,
                 "__IncompleteProtocol", loaded | CLASS_UNCOUNTED);
    class_table_put(&_OBJC_CLASS_Object);
    class_table_put(&_OBJC_CLASS_Protocol);
}

static bool has_name(const void *protocol, const void *name) {
    return strcmp(((const Protocol *)protocol)->name, name) == 0;
}

static Protocol *find_protocol(const char *name) {
    const TableEntry *entry = table_find_matching(&protocols, hash_text(name), has_name, name);
    return entry ? entry->value : NULL;
}

SLOW_PATH static void load_protocol(Protocol *protocol) {
    store_release(&protocol->isa, &_OBJC_CLASS_Protocol);
    Protocol *first = find_protocol(protocol->name);
    if (!first)
        table_add(&protocols, hash_text(protocol->name), protocol);
    else if (first != protocol && !table_find(&namesakes, protocol))
        table_add(&namesakes, (uintptr_t)protocol, first);
}

Protocol *protocol_unique(Protocol *protocol) {
    ASSERT(load_relaxed(&runtime_lock.held));
    if (protocol->isa != &_OBJC_CLASS_Protocol) load_protocol(protocol);
    Protocol *first = table_get(&namesakes, protocol);
    return first ? first : protocol;
}

Protocol *objc_getProtocol(const char *name) {
    LOCK_RUNTIME_FOR_SCOPE;
    return name ? find_protocol(name) : NULL;
}

Protocol **objc_copyProtocolList(unsigned *count) {
    LOCK_RUNTIME_FOR_SCOPE;
    List found = list_of_length(protocols.count);
    table_copy_values(&protocols, found.items, found.count);
    return list_hand_over(found, count);
}

const char *protocol_getName(Protocol *protocol) { return protocol ? protocol->name : NULL; }

BOOL protocol_isEqual(Protocol *protocol, Protocol *other) {
    return protocol && other && (protocol == other || has_name(protocol, other->name));
}

// Visits each protocol of a chain of lists.
#define FOR_EACH_PROTOCOL(each, chain)                                                             \
    for (const ProtocolList *list_ = load_acquire(chain); list_; list_ = list_->next)              \
        for (Protocol *const *(each) = list_->entries; (each) < list_->entries + list_->count;     \
             (each)++)

static bool any_conforms(ProtocolList *const *chain, Protocol *other) {
    FOR_EACH_PROTOCOL(each, chain) {
        if (protocol_conformsToProtocol(*each, other)) return true;
    }
    return false;
}

BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other) {
    return protocol && other &&
           (protocol_isEqual(protocol, other) || any_conforms(&protocol->protocols, other));
}

// Returns false if one of them is not registered, and so may still adopt others.
static bool index_protocols(NameIndex *index, ProtocolList *const *chain) {
    FOR_EACH_PROTOCOL(each, chain) {
        if (!is_registered(*each) || !index_protocols(index, &(*each)->protocols)) return false;
        name_index_put(index, &(*each)->name);
    }
    return true;
}

SLOW_PATH static bool index_adopted(Class cls, NameIndex *index) {
    LOCK_RUNTIME_FOR_SCOPE;
    if (!index_protocols(index, &cls->protocols)) return false;
    store_release(&index->newest, cls->protocols);
    return true;
}

static bool adopts(Class cls, Protocol *protocol, HashedName name) {
    const ProtocolList *chain = load_acquire(&cls->protocols);
    if (!chain) return false;
    NameIndex *index = &class_state(cls)->protocols_by_name;
    if (name_index_covers(index, chain) || index_adopted(cls, index))
        return name_index_find(index, name);
    return any_conforms(&cls->protocols, protocol);
}

BOOL class_conformsToProtocol(Class cls, Protocol *protocol) {
    if (!protocol) return NO;
    for (HashedName name = name_of(protocol->name); cls; cls = cls->superclass)
        if (adopts(class_instance_side(cls), protocol, name)) return YES;
    return NO;
}

static Protocol **copy_protocols(ProtocolList *const *chain, unsigned *count) {
    if (!chain) return list_hand_over((List){0}, count);
    LOCK_RUNTIME_FOR_SCOPE;
    unsigned total = 0;
    for (const ProtocolList *list = *chain; list; list = list->next) total += list->count;
    List found = list_of_length(total);
    if (!found.items) return list_hand_over(found, count);
    void **next = found.items;
    FOR_EACH_PROTOCOL(each, chain) *next++ = is_registered(*each) ? protocol_unique(*each) : *each;
    return list_hand_over(found, count);
}

Protocol **class_copyProtocolList(Class cls, unsigned *count) {
    return copy_protocols(cls ? &cls->protocols : NULL, count);
}

Protocol **protocol_copyProtocolList(Protocol *protocol, unsigned *count) {
    return copy_protocols(protocol ? &protocol->protocols : NULL, count);
}

static void adopt(Class owner, ProtocolList **chain, Protocol *protocol) {
    ProtocolList *list = class_allocate(owner, sizeof *list + sizeof protocol);
    *list = (ProtocolList){.next = *chain, .count = 1};
    list->entries[0] = protocol;
    store_release(chain, list);
}

BOOL class_addProtocol(Class cls, Protocol *protocol) {
    LOCK_RUNTIME_FOR_SCOPE;
    if (!cls || !protocol) return NO;
    for (Class each = cls; each; each = each->superclass)
        if (any_conforms(&class_instance_side(each)->protocols, protocol)) return NO;
    adopt(cls, &cls->protocols, protocol);
    return YES;
}

// The list must be one that cannot change. The first of two namesakes wins.
static const struct objc_method_description *find_in_long_list(const DescriptionList *list,
                                                               const char *name) {
    LOCK_RUNTIME_FOR_SCOPE;
    Table *index = record_for(&description_indexes, list, sizeof *index);
    if (index->count) return table_get(index, name);
    FOR_EACH_ENTRY(description, list) {
        const char *own = selector_name(description->name);
        if (!table_find(index, own)) table_add(index, (uintptr_t)own, (void *)description);
    }
    return table_get(index, name);
}

static const struct objc_method_description *
find_in_list(const Protocol *protocol, const DescriptionList *list, const char *name) {
    if (list && list->count > MOST_DESCRIPTIONS_TO_SCAN && is_registered(protocol))
        return find_in_long_list(list, name);
    FOR_EACH_ENTRY(description, list) {
        if (selector_name(description->name) == name) return description;
    }
    return NULL;
}

static const struct objc_method_description *find_description(Protocol *protocol, SEL name,
                                                              BOOL required, BOOL instance) {
    if (!protocol || !name) return NULL;
    const struct objc_method_description *found =
        find_in_list(protocol, protocol->methods[!required][!instance], selector_name(name));
    FOR_EACH_PROTOCOL(each, &protocol->protocols) {
        if (!found) found = find_description(*each, name, required, instance);
    }
    return found;
}

static struct objc_method_description
with_plain_types(const struct objc_method_description *description) {
    if (!description) return (struct objc_method_description){NULL, NULL};
    return (struct objc_method_description){description->name, description->name->types};
}

struct objc_method_description protocol_getMethodDescription(Protocol *protocol, SEL name,
                                                             BOOL required, BOOL instance) {
    return with_plain_types(find_description(protocol, name, required, instance));
}

const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL name, BOOL required,
                                            BOOL instance) {
    const struct objc_method_description *found =
        find_description(protocol, name, required, instance);
    return found ? found->types : NULL;
}

struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *protocol,
                                                                   BOOL required, BOOL instance,
                                                                   unsigned *count) {
    const DescriptionList *list = protocol ? protocol->methods[!required][!instance] : NULL;
    int total = list ? list->count : 0;
    if (count) *count = total;
    if (!total) return NULL;
    struct objc_method_description *copy = must_allocate((total + 1) * sizeof *copy);
    for (int i = 0; i < total; i++) copy[i] = with_plain_types(ENTRY_AT(list, i));
    return copy;
}

static objc_property_t find_property(PropertyList *const *chain, const char *name) {
    if (!load_acquire(chain)) return NULL;
    LOCK_RUNTIME_FOR_SCOPE;
    NameIndex *index = record_for(&property_indexes, (const void *)chain, sizeof *index);
    return properties_find(*chain, index, name_of(name));
}

objc_property_t protocol_getProperty(Protocol *protocol, const char *name, BOOL required,
                                     BOOL instance) {
    if (!protocol || !name) return NULL;
    objc_property_t found = find_property(&protocol->properties[!instance][!required], name);
    FOR_EACH_PROTOCOL(each, &protocol->protocols) {
        if (!found) found = protocol_getProperty(*each, name, required, instance);
    }
    return found;
}

objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned *count, BOOL required,
                                            BOOL instance) {
    return properties_copy(protocol ? &protocol->properties[!instance][!required] : NULL, count);
}

objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned *count) {
    return protocol_copyPropertyList2(protocol, count, YES, YES);
}

Protocol *objc_allocateProtocol(const char *name) {
    if (!name || objc_getProtocol(name)) return NULL;
    Protocol *protocol = must_allocate(sizeof *protocol);
    protocol->isa = &unregistered_protocol_class;
    protocol->name = must_copy_text(name, strlen(name));
    return protocol;
}

void objc_registerProtocol(Protocol *protocol) {
    LOCK_RUNTIME_FOR_SCOPE;
    if (protocol) protocol_unique(protocol);
}

static bool can_change(const Protocol *protocol) {
    if (protocol && is_registered(protocol))
        report("protocol %s cannot change: it is already registered", protocol->name);
    return protocol && !is_registered(protocol);
}

void protocol_addProtocol(Protocol *protocol, Protocol *addition) {
    if (!addition || !can_change(protocol)) return;
    if (protocol_conformsToProtocol(addition, protocol))
        return report("protocol %s cannot adopt itself through %s", protocol->name, addition->name);
    LOCK_RUNTIME_FOR_SCOPE;
    adopt(&_OBJC_CLASS_Protocol, &protocol->protocols, addition);
}

void protocol_addMethodDescription(Protocol *protocol, SEL name, const char *types, BOOL required,
                                   BOOL instance) {
    if (!name || !can_change(protocol)) return;
    SEL typed = sel_registerTypedName_np(selector_name(name), types);
    DescriptionList **list = &protocol->methods[!required][!instance];
    int count = *list ? (*list)->count : 0;
    *list = must_resize(*list, sizeof **list + (count + 1) * sizeof *(*list)->entries);
    **list = (DescriptionList){count + 1, sizeof *(*list)->entries};
    (*list)->entries[count] = (struct objc_method_description){typed, typed->types};
}

void protocol_addProperty(Protocol *protocol, const char *name,
                          const objc_property_attribute_t *attributes, unsigned count,
                          BOOL required, BOOL instance) {
    if (!name || !can_change(protocol)) return;
    LOCK_RUNTIME_FOR_SCOPE;
    properties_add(&_OBJC_CLASS_Protocol, &protocol->properties[!instance][!required], name,
                   attributes, count);
}
