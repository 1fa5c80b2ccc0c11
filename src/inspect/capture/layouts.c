#include "inspect/capture/layouts.h"

#include "collector/collector.h"
#include "inspect/capture/block_captures.h"
#include "inspect/capture/pointer_map.h"
#include "objects/blocks.h"

#include <string.h>

extern struct objc_class _NSConcreteMallocBlock; // NOLINT(bugprone-reserved-identifier)

static const Layout NOT_YET_MADE;
// By class, by a block's function, or by a __block variable's way of holding.
static Table by_class, by_other;
static Array by_type;

void layouts_start(void) {
    LOCK_RUNTIME_FOR_SCOPE;
    for (Class cls = Nil; (cls = class_next(Nil, cls));)
        if (!class_is(cls, CLASS_META)) pointer_map_put(&by_class, cls, &NOT_YET_MADE);
}

bool is_known_class(const void *word) { return table_find(&by_class, word); }

static Layout *new_layout(Type type, size_t size) {
    size_t words = round_up(size, sizeof(id)) / sizeof(id);
    Layout *layout = lasting_memory(sizeof *layout + words * sizeof(Field));
    layout->type = draft_add_type(type);
    layout->word_count = words;
    for (size_t i = 0; i < words; i++) layout->fields[i].strength = STRENGTH_UNKNOWN;
    array_extend(&by_type, layout->type + 1 - by_type.count, sizeof(void *));
    ((const Layout **)by_type.items)[layout->type] = layout;
    return layout;
}

const Layout *layout_of_type(uint32_t type) {
    return type < by_type.count ? ((const Layout **)by_type.items)[type] : NULL;
}

// A property that can be set, and that neither retains nor copies. Its ivar's name comes last.
static bool is_assigned(Class cls, const char *ivar) {
    for (const PropertyList *list = cls->properties; list; list = list->next) {
        FOR_EACH_ENTRY(property, list) {
            const char *text = property->attributes, *name = text ? strstr(text, ",V") : NULL;
            if (name && strcmp(name + strlen(",V"), ivar) == 0)
                return !strstr(text, ",&") && !strstr(text, ",C") && !strstr(text, ",R");
        }
    }
    return false;
}

static Strength strength_of(Class cls, const struct objc_ivar *ivar) {
    switch ((Ownership)ivar->ownership) {
    case OWNS_STRONG: return class_is(cls, CLASS_DYNAMIC) ? STRENGTH_UNKNOWN : STRENGTH_STRONG;
    case OWNS_WEAK: return STRENGTH_WEAK;
    case OWNS_UNRETAINED: return STRENGTH_UNRETAINED;
    case OWNS_UNSTATED: break;
    }
    return ivar->type[0] == '@' && is_assigned(cls, ivar->name) ? STRENGTH_UNRETAINED
                                                                : STRENGTH_UNKNOWN;
}

static void describe_ivars(Layout *layout, Class cls) {
    FOR_EACH_ENTRY(ivar, cls->ivars) {
        if (ivar->size < sizeof(id) || !ivar->name || !ivar->type) continue;
        Field field = {draft_add_name("%s", ivar->name), strength_of(cls, ivar)};
        size_t end = smaller((*ivar->offset + ivar->size) / sizeof(id), layout->word_count);
        for (size_t word = round_up(*ivar->offset, sizeof(id)) / sizeof(id); word < end; word++)
            layout->fields[word] = field;
    }
}

static const Layout *layout_of_class(Class cls) {
    const Layout *known = table_get(&by_class, cls);
    if (known != &NOT_YET_MADE) return known;
    if (class_is(cls, CLASS_HIDDEN)) return layout_of_class(class_visible(cls));
    const Describer *describer = describer_of(cls);
    Type type = {.name = draft_add_name("%s", cls->name), .kind = NODE_OBJECT};
    type.path_name = describer ? draft_add_name("%s", describer->name_in_paths) : type.name;
    if (describer && !describer_is_of_strings(describer)) type.kind = NODE_CONTAINER;
    Layout *layout = new_layout(type, class_instance_size(cls));
    layout->describer = describer;
    for (Class each = cls; each; each = each->superclass) describe_ivars(layout, each);
    pointer_map_put(&by_class, cls, layout);
    return layout;
}

static const Layout *layout_of_block(const Block *block) {
    const Layout *known = table_get(&by_other, (const void *)block->invoke);
    // A linker may have folded the functions of blocks that capture differently.
    const void *key = known && table_get(&by_other, known) != block->descriptor
                          ? (const void *)block->descriptor
                          : (const void *)block->invoke;
    if ((known = table_get(&by_other, key))) return known;
    Name name = draft_add_name("block");
    Layout *layout = new_layout((Type){(uintptr_t)block->invoke, name, name, NODE_BLOCK, 0},
                                block->descriptor->size);
    if (!collector_is_on()) captures_describe(block, layout);
    pointer_map_put(&by_other, key, layout);
    pointer_map_put(&by_other, layout, block->descriptor);
    return layout;
}

static const Layout *layout_of_variable(const Variable *variable) {
    uintptr_t holding = (unsigned)variable->flags >> VARIABLE_HOLDING_SHIFT;
    const void *key = (const void *)(holding << 48 | variable->size | UINT64_C(1) << 63);
    const Layout *known = table_get(&by_other, key);
    if (known) return known;
    Name name = draft_add_name("%s", variable_class.name);
    Layout *layout = new_layout((Type){0, name, name, NODE_VARIABLE, 0}, variable->size);
    Strength *value = &layout->fields[layout->word_count - 1].strength;
    if (holding == VARIABLE_IS_STRONG) *value = STRENGTH_STRONG;
    if (holding == VARIABLE_IS_WEAK) *value = STRENGTH_WEAK;
    if (holding == VARIABLE_IS_UNRETAINED) *value = STRENGTH_UNRETAINED;
    pointer_map_put(&by_other, key, layout);
    return layout;
}

static bool fits(id object, size_t size) {
    return size >= 3 * sizeof(id) && is_readable(object, size);
}

// A thread may have stopped before it had filled in a new block or variable.
const Layout *layout_of(id object) {
    enum { LARGEST = 1 << 24 };
    const Block *block = (const Block *)object;
    const Variable *variable = (const Variable *)object;
    if (object->isa == &_NSConcreteMallocBlock && block->flags & BLOCK_IS_IN_HEAP &&
        is_readable(block->descriptor, 2 * sizeof(long)) && block->descriptor->size < LARGEST &&
        fits(object, block->descriptor->size))
        return layout_of_block(block);
    if (object->isa == &variable_class && variable->current == variable &&
        variable->size < LARGEST && fits(object, variable->size))
        return layout_of_variable(variable);
    return layout_of_class(object->isa);
}
