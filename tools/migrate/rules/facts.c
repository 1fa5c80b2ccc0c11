#include "migrate/rules/facts.h"

#include "common/text.h"
#include "migrate/ownership/ownership.h"
#include "migrate/rules/rules.h"
#include "migrate/tree/rewrite.h"

#include <string.h>

typedef struct {
    CXCursor superclass;
    bool refuses_weak;
} Interface;

static enum CXChildVisitResult read_interface(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Interface *interface = data;
    if (cursor.kind == CXCursor_ObjCSuperClassRef)
        interface->superclass = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_UnexposedAttr) {
        CXFile file;
        unsigned offset;
        clang_getSpellingLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, &offset);
        const Source *source = source_of_file(file);
        interface->refuses_weak |= source && token_is(source, token_at(source, offset),
                                                      "objc_arc_weak_reference_unavailable");
    }
    return clang_isDeclaration(cursor.kind) ? CXChildVisit_Break : CXChildVisit_Continue;
}

// Returns whether one of them has the attribute that forbids weak references.
static bool list_classes(CXCursor class, Classes *classes) {
    Interface interface = {class, false};
    while (interface.superclass.kind == CXCursor_ObjCInterfaceDecl) {
        class = interface.superclass;
        APPEND(*classes, string_of(clang_getCursorSpelling(class)));
        interface.superclass = clang_getNullCursor();
        clang_visitChildren(class, read_interface, &interface);
    }
    return interface.refuses_weak;
}

void facts_note_type(Slot *slot, CXType type) {
    slot->is_plain_value = is_plain_value(type);
    type = clang_getCanonicalType(type);
    slot->refuses_weak |= type.kind == CXType_BlockPointer;
    if (!slot->classes.count)
        slot->refuses_weak |=
            list_classes(clang_getTypeDeclaration(clang_getPointeeType(type)), &slot->classes);
}

static void note_refusal(const Node *method) {
    Classes classes = {0};
    FOR_EACH_PART(each, method->parent->parent)
        if (each->kind == CXCursor_ObjCInterfaceDecl && !classes.count &&
            text_equals(each->name, method->parent->name))
            list_classes(each->cursor, &classes);
    slots_note_refusal_of_weak(&classes);
}

static bool can_hold_object(CXType type) {
    return is_object_type(type.kind == CXType_ConstantArray ? clang_getArrayElementType(type)
                                                            : type);
}

static bool is_implemented_here(const Node *ivar) {
    const Node *root = ivar->parent->parent;
    FOR_EACH_PART(each, root)
        if (each->kind == CXCursor_ObjCImplementationDecl && is_ivar_of(ivar->variable, each->name))
            return true;
    return false;
}

static void note_declaration(Slot *slot, const Node *node) {
    Source *source = node->place.source;
    Span name = token_at(source, name_offset(node));
    // A synthesized ivar has the place of its property.
    if (node->kind == CXCursor_ObjCIvarDecl &&
        token_is(source, token_at(source, node->place.span.begin), node->name))
        return;
    if (token_is(source, name, node->name)) APPEND(slot->declarations, (Place){source, name});
    Place before = {source, {node->place.span.begin, name.begin}};
    slot->is_marked_unretained |= token_find(before, "__unsafe_unretained").end ||
                                  strstr(string_of(clang_getTypeSpelling(type_of(node))), "__weak");
    if (slot->is_ivar) slot->is_implemented |= is_implemented_here(node);
}

static bool is_retained_next(Node *use) {
    while ((use = use->next_use) && !is_overwritten(use))
        if (action_on(use)) return action_on(use)->operation == RETAIN;
    // As in `x = [x retain]`.
    Node *store = use ? action_on(use) : NULL, *value = store ? bare(store->value) : NULL;
    return value && value->operation == RETAIN && is_same_place(value->target, use);
}

static void note_store(Slot *slot, Node *use, Node *store) {
    if (is_immortal(store->value)) return;
    bool lasts = !slot->is_ivar && is_fragile(store->value) && store->function &&
                 dressed(store)->parent == store->function->last && ends_by_exit(store->function);
    if (store->operation == ASSIGN || is_owned(store->value) || is_retained_next(use) || lasts) {
        slot->owned = store->place;
        return;
    }
    slot->borrowed = store->place;
    if (is_fragile(store->value)) slot->fragile = store->place;
    const Node *given = use_in(store->value);
    if (!given || !store->function || given->variable->storage != PARAMETER) return;
    unsigned position = 0;
    FOR_EACH_PART(each, store->function) {
        if (each->variable == given->variable)
            slots_note_kept_argument(store->function->name, position, slot);
        position += each->kind == CXCursor_ParmDecl;
    }
}

// As in `old = _name; ... [old release];`.
static bool is_released_through_local(Node *use) {
    Node *store = dressed(use)->parent;
    Node *local =
        store->operation == STORE && store->value == dressed(use) ? use_in(store->target) : NULL;
    if (!is_local(local) || !is_acquired(local)) return false;
    while ((local = local->next_use))
        if (is_giving_up(action_on(local))) return true;
    return false;
}

static void note_slot(Node *use) {
    Slot *slot = slot_named(use->variable->key);
    if (!slot->name) {
        slot->name = string_of(clang_getCursorSpelling(use->variable->cursor));
        facts_note_type(slot, type_of(use));
    }
    slot->is_ivar = use->variable->storage == IVAR;
    if (clang_isDeclaration(use->kind)) note_declaration(slot, use);
    Node *action = action_on(use);
    if (action && action->value) note_store(slot, use, action);
    slot->is_released |= is_giving_up(action) || is_released_through_local(use) ||
                         (action && action->operation == ASSIGN && is_nil(action->value));
    if (use->function && !(action && action->value && is_nil(action->value)))
        slots_note_use(use->function->name, slot->key);
}

static void note_argument(const char *callee, unsigned position, Node *argument) {
    if (is_nil(argument))
        slots_note_clearing(callee);
    else if (is_fragile(argument))
        slots_note_fragile_argument(callee, position, argument->place);
}

static void note_call(Node *call) {
    unsigned position = 0;
    FOR_EACH_PART(part, call)
        if (part != call->first || (call->kind == CXCursor_ObjCMessageExpr && !call->target))
            note_argument(call->name, position++, part);
    bool only_clears = text_after(call->name, "set") && call->last && is_nil(call->last);
    if (call->function && !only_clears) slots_note_use(call->function->name, call->name);
}

static void note_property_use(Node *node) {
    CXCursor property = clang_getCursorReferenced(node->cursor);
    Node *store = dressed(node)->parent;
    if (store->operation != STORE || store->target != dressed(node)) {
        if (node->function) slots_note_use(node->function->name, node->name);
        return;
    }
    const char *setter = property.kind == CXCursor_ObjCPropertyDecl
                             ? string_of(clang_Cursor_getObjCPropertySetterName(property))
                             : node->name;
    note_argument(setter, 0, store->value);
    if (node->function && !is_nil(store->value)) slots_note_use(node->function->name, setter);
}

void rule_slots(Node *node) {
    if (node->variable && is_slot(node) && can_hold_object(type_of(node))) note_slot(node);
    if ((node->kind == CXCursor_ObjCMessageExpr || node->kind == CXCursor_CallExpr) &&
        !node->operation)
        note_call(node);
    if (node->kind == CXCursor_MemberRefExpr && !node->variable) note_property_use(node);
    if (is_method(node) &&
        text_is_one_of(node->name, WORDS("allowsWeakReference", "retainWeakReference")))
        note_refusal(node);
    // A written setter that releases its ivar does so for whoever gives it nil.
    if (node->operation == ASSIGN && is_slot(use_in(node->target)) && node->function)
        slots_note_setter(node->function->name, slot_named(use_in(node->target)->variable->key));
}
