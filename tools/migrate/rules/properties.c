// The properties of the classes that a file implements. Those of other classes stay as they are.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/calls.h"
#include "migrate/ownership/conventions.h"
#include "migrate/ownership/facts.h"
#include "migrate/ownership/keepers.h"

#include <string.h>

static const Node *part_named(const Node *container, enum CXCursorKind kind, const char *name) {
    FOR_EACH_PART(each, container)
        if (each->kind == kind && text_equals(each->name, name)) return each;
    return NULL;
}

// A synthesized accessor is in the tree too, but has no body.
static bool implements(const Node *implementation, CXString selector) {
    const Node *method =
        part_named(implementation, CXCursor_ObjCInstanceMethodDecl, string_of(selector));
    return method && body_of(method);
}

static const char *ivar_of(const Node *implementation, const Node *property) {
    const Node *line = part_named(implementation, CXCursor_ObjCSynthesizeDecl, property->name);
    if (!line) return text_format("_%s", property->name);
    Source *source = line->place.source;
    Span name = token_at(source, name_offset(line)), equals = token_at(source, name.end);
    if (source != implementation->place.source || !holds(implementation, line) ||
        name.begin < implementation->place.span.begin || name.begin == name_offset(property))
        return text_format("_%s", property->name);
    return token_is(source, equals, "=")
               ? source_text((Place){source, token_at(source, equals.end)})
               : property->name;
}

// Where the word is among the attributes, or else where a word would be added.
static Attribute attribute_of(const Node *property, const char *word) {
    Source *source = property->place.source;
    Span keyword = token_at(source, property->place.span.begin + 1),
         open = token_at(source, keyword.end);
    if (!token_is(source, keyword, "property")) return (Attribute){0};
    if (!token_is(source, open, "("))
        return (Attribute){{source, {keyword.end, keyword.end}}, " (", ")"};
    Span list = tokens_until(source, open.end, ""), found = token_find((Place){source, list}, word);
    if (found.end) return (Attribute){{source, found}, "", ""};
    return (Attribute){{source, {list.end, list.end}}, list.begin < list.end ? ", " : "", ""};
}

static void make_strong(const Node *property, const char *word) {
    Attribute attribute = attribute_of(property, word);
    if (attribute.before)
        edit_replace(attribute.place, text_format("%sstrong%s", attribute.before, attribute.after));
}

static bool has_word(const Node *property, const char *word) {
    Attribute attribute = attribute_of(property, word);
    return attribute.place.span.end > attribute.place.span.begin;
}

static void note_property(const Node *implementation, const Node *property, bool owns) {
    CXCursor cursor = property->cursor;
    const char *setter = string_of(clang_Cursor_getObjCPropertySetterName(cursor));
    bool has_own_getter =
        implements(implementation, clang_Cursor_getObjCPropertyGetterName(cursor));
    bool makes_setter = !has_word(property, "readonly") &&
                        !implements(implementation, clang_Cursor_getObjCPropertySetterName(cursor));
    bool has_ivar = !has_own_getter || makes_setter ||
                    part_named(implementation, CXCursor_ObjCSynthesizeDecl, property->name);
    if (!has_ivar || part_named(implementation, CXCursor_ObjCDynamicDecl, property->name)) return;
    const char *ivar = ivar_of(implementation, property);
    Slot *slot = slot_named(key_of_ivar(implementation->name, ivar));
    slot->name = ivar;
    slot->owner = implementation->name;
    slot->is_ivar = slot->is_implemented = true;
    facts_note_type(slot, type_of(property));
    calls_note(string_of(clang_Cursor_getObjCPropertyGetterName(cursor)), slot->key);
    calls_note(property->name, slot->key);
    if (!has_own_getter) keepers_note_definition(property->name, true);
    if (!has_own_getter) keepers_note_flow(keeper_of_result(property->name), slot->key);
    if (makes_setter) keepers_note_definition(setter, true);
    if (makes_setter && !has_word(property, "copy"))
        (owns ? keepers_note_owned_flow : keepers_note_flow)(slot->key,
                                                             keeper_of_argument(setter, 0));
    if (owns) {
        slot->owned = property->place;
        slot->is_left_owning |= makes_setter;
        if (makes_setter) slots_note_setter(setter, slot);
        return;
    }
    if (makes_setter) {
        slot->borrowed = property->place;
        slot->is_left_pointing = true;
        calls_note(setter, slot->key);
    }
    if (has_word(property, "weak") || has_word(property, "unsafe_unretained")) {
        slot->is_marked_unretained = true;
        return;
    }
    // Other classes may adopt the protocol too, so its property keeps its meaning.
    slot->refuses_weak |= property->parent->kind == CXCursor_ObjCProtocolDecl;
    Attribute attribute = attribute_of(property, "assign");
    if (attribute.before)
        APPEND(slot->attributes, attribute);
    else
        report(property->place, "a macro declares this unretained property", "write it out");
}

static void convert(const Node *implementation, const Node *property, Direction direction) {
    if (property->kind != CXCursor_ObjCPropertyDecl || !is_object(property)) return;
    bool owns = is_owning_property(property->cursor);
    if (direction != TO_COLLECTOR && has_word(property, "retain")) make_strong(property, "retain");
    if (direction != COLLECTED_TO_ARC) note_property(implementation, property, owns);
    // The collector keeps the object of an assign property.
    else if (has_word(property, "assign"))
        make_strong(property, "assign");
}

// The interfaces and extensions of one class. Those under the name "" are the protocols.
typedef struct {
    const char *name;
    LIST(const Node *) containers;
} Declarations;

static const char *key_of(const Node *container) {
    if (container->kind == CXCursor_ObjCProtocolDecl) return "";
    bool is_extension = container->kind == CXCursor_ObjCCategoryDecl && !*container->name;
    return is_extension || is_class(container->cursor) ? class_declared_by(container) : NULL;
}

static void convert_all(const Node *implementation, const Declarations *declarations,
                        Direction direction) {
    if (!declarations) return;
    FOR_EACH_ITEM(container, declarations->containers)
        FOR_EACH_PART(property, *container)
            if (*declarations->name ||
                part_named(implementation, CXCursor_ObjCSynthesizeDecl, property->name))
                convert(implementation, property, direction);
}

void rule_properties(const Node *root, Direction direction) {
    Table seen = {0};
    FOR_EACH_PART(each, root) {
        const char *key = key_of(each);
        if (key) {
            Declarations *declarations = table_get(&seen, key, sizeof *declarations);
            APPEND(declarations->containers, each);
        } else if (each->kind == CXCursor_ObjCImplementationDecl) {
            convert_all(each, table_find(&seen, each->name), direction);
            convert_all(each, table_find(&seen, ""), direction);
        }
    }
}
