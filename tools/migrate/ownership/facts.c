#include "migrate/ownership/facts.h"

#include "common/text.h"
#include "migrate/ownership/calls.h"
#include "migrate/ownership/counts.h"
#include "migrate/ownership/keepers.h"
#include "migrate/tree/rewrite.h"

#include <ctype.h>
#include <string.h>

static enum CXChildVisitResult find_refusal(CXCursor cursor, CXCursor parent, CXClientData found) {
    (void)parent;
    if (cursor.kind == CXCursor_UnexposedAttr) {
        CXFile file;
        unsigned offset;
        clang_getSpellingLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, &offset);
        const Source *source = source_of_file(file);
        *(bool *)found |= source && token_is(source, token_at(source, offset),
                                             "objc_arc_weak_reference_unavailable");
    }
    return clang_isDeclaration(cursor.kind) ? CXChildVisit_Break : CXChildVisit_Continue;
}

// Returns whether one of them has the attribute that forbids weak references.
static bool list_classes(CXCursor class, Classes *classes) {
    bool refuses_weak = false;
    for (; is_class(class); class = superclass_of(class)) {
        APPEND(*classes, string_of(clang_getCursorSpelling(class)));
        clang_visitChildren(class, find_refusal, &refuses_weak);
    }
    return refuses_weak;
}

void facts_note_type(Slot *slot, CXType type) {
    slot->is_plain_value = is_plain_value(type);
    slot->refuses_weak |= clang_getCanonicalType(type).kind == CXType_BlockPointer;
    if (!slot->classes.count)
        slot->refuses_weak |= list_classes(class_of_type(type), &slot->classes);
}

static void note_declaration(Slot *slot, const Node *node) {
    Source *source = node->place.source;
    Span name = token_at(source, name_offset(node));
    // A synthesized ivar has the place of its property.
    if (node->kind == CXCursor_ObjCIvarDecl &&
        token_is(source, token_at(source, node->place.span.begin), node->name))
        return;
    if (token_is(source, name, node->name)) APPEND(slot->declarations, (Place){source, name});
    slot->is_marked_unretained |= has_qualifier(node, "__unsafe_unretained") ||
                                  strstr(string_of(clang_getTypeSpelling(type_of(node))), "__weak");
    slot->is_marked_strong |= has_qualifier(node, "__strong");
}

static void note_use(const Node *user, const char *used) {
    if (!user->function) return;
    calls_note(user->function->name, used);
    if (is_in_dealloc(user)) calls_note(calls_dealloc_of(user->function->parent->name), used);
    if (user->short_pool) calls_note(SHORT_POOL, used);
}

// As in `if (!shared) shared = [Thing new]`, or in code that runs once.
static bool is_first_store(Node *use) {
    const Node *function = use->function, *previous = use->previous_use;
    if (!function || enclosing(use, CXCursor_BlockExpr) ||
        (previous && !clang_isDeclaration(previous->kind) && !action_on((Node *)previous)))
        return true;
    for (Node *outer = use; outer != function; outer = outer->parent) {
        if (is_loop(outer)) return false;
        if (outer->kind != CXCursor_IfStmt) continue;
        for (Node *each = outer->first; each; each = walk(outer->first, each))
            if (each->variable && each->variable->storage == GLOBAL) return true;
    }
    return text_is_one_of(function->name, WORDS("initialize", "load", "main"));
}

static bool is_retained_next(Node *store) {
    unsigned events =
        next_events(store, store->target, RETAINED | GIVEN_UP | STORED | FOUND_NIL | FUNCTION_ENDS);
    return (events & RETAINED) && !(events & (GIVEN_UP | STORED | FUNCTION_ENDS));
}

static void note_store(Slot *slot, Node *use, Node *store) {
    unsigned ownership = ownership_of(store->value);
    Node *value = bare(store->value);
    if (store->may_drop && (slot->is_ivar || !ownership || !is_first_store(use)))
        keepers_note_drop(slot, use);
    if (!ownership) return;
    if (store->operation == ASSIGN || is_retained_next(store)) ownership = OWNED;
    if (ownership & OWNED) {
        slot->owned = store->place;
        if (store->operation == STORE || text_equals(store->name, "ASSIGN"))
            keepers_note_owned(slot->key, value);
        if (!slot->is_left_owning)
            slot->is_left_owning =
                next_events(store, store->target, GIVEN_UP | STORED | FUNCTION_ENDS) &
                (STORED | FUNCTION_ENDS);
        slot->has_doubtful_store |=
            has_doubtful_name(value) && (slot->is_ivar || slot->is_plain_value);
        if (!slot->is_ivar && store->operation == STORE && !is_passive(type_of(use)) &&
            !is_first_store(use))
            slot->replaced = store->place;
    }
    if (!(ownership & BORROWED)) return;
    slot->borrowed = store->place;
    slot->is_given_c_pointer |= is_c_pointer(uncast(value));
    if (!slot->is_left_pointing)
        slot->is_left_pointing =
            next_events(store, store->target, STORED | FUNCTION_ENDS) & FUNCTION_ENDS;
    keepers_note_value(slot->key, value);
}

static void note_out_parameter(Slot *slot, Node *use, Node *call) {
    // It is usual to retain the object only if the call says that there is one.
    bool is_retained = next_events(call, use, RETAINED | GIVEN_UP | STORED) & RETAINED;
    *(is_retained ? &slot->owned : &slot->borrowed) = use->place;
    slot->refuses_weak = slot->is_left_pointing = true;
    APPEND(slot->loans, (Loan){use->place, call->name});
}

static void note_slot(Node *use) {
    Slot *slot = slot_named(use->variable->key);
    if (!slot->name) {
        slot->name = string_of(clang_getCursorSpelling(use->variable->cursor));
        slot->is_ivar = use->variable->storage == IVAR;
        if (slot->is_ivar) slot->owner = class_name_of_ivar(use->variable);
        facts_note_type(slot, type_of(use));
    }
    if (clang_isDeclaration(use->kind)) note_declaration(slot, use);
    if (!use->previous_use) find_drops(use);
    Node *action = action_on(use);
    bool is_cleared = action && action->value && is_nil(action->value);
    if (action && action->value) note_store(slot, use, action);
    if (action && action->operation == RETAIN) slot->owned = action->place;
    if (call_filling(use)) note_out_parameter(slot, use, call_filling(use));
    if (is_decoded(use)) slot->owned = use->place, slot->is_left_owning = true;
    slot->is_released |= is_giving_up(action) || use->ownership == OWNED ||
                         (is_cleared && action->operation == ASSIGN);
    if (!use->function) return;
    if (action && action->operation == ASSIGN) slots_note_setter(use->function->name, slot);
    if (!is_cleared) note_use(use, slot->key);
}

static void note_argument(Node *send, const char *callee, unsigned position, Node *argument) {
    if (is_nil(argument)) slots_note_clearing(callee);
    if (position == 0 && is_address(uncast(argument)) && is_message(send, "setArgument:atIndex:"))
        keepers_note_value(UNRETAINED, uncast(argument)->first);
    if (is_immortal(argument) || !is_object(bare(argument))) return;
    if (adds_to_receiver(send) && is_collection(type_of(bare(send->target))) &&
        !is_plain_value(type_of(bare(argument))))
        keepers_note_item(send->target, argument);
    keepers_note_value(keeper_of_argument(callee, position), argument);
    if (is_unretained_by_custom(callee, position) || may_keep_unretained(send))
        keepers_note_value(UNRETAINED, argument);
    else if (!send->is_to_class && !is_passive(type_of(bare(argument))) &&
             (text_after(callee, "set") || is_in_family(callee, "init")) &&
             is_declared_in_project(clang_getCursorReferenced(send->cursor)))
        keepers_note_unseen_use(callee, argument);
}

static const char *setter_of(const Node *accessor) {
    CXCursor property = clang_getCursorReferenced(accessor->cursor);
    if (property.kind == CXCursor_ObjCPropertyDecl)
        return string_of(clang_Cursor_getObjCPropertySetterName(property));
    const char *name = accessor->name;
    return !*name || strchr(name, ':')
               ? name
               : text_format("set%c%s:", toupper((unsigned char)*name), name + 1);
}

static void note_send(Node *send) {
    Node *store = dressed(send)->parent, *argument = first_argument(send);
    const char *callee = send->name;
    if (send->is_accessor) {
        bool is_setter = store->operation == STORE && store->target == dressed(send);
        callee = is_setter ? setter_of(send) : callee;
        argument = is_setter ? store->value : NULL;
    } else if (send->kind == CXCursor_CallExpr && send->first &&
               type_of(send->first).kind == CXType_BlockPointer) {
        callee = ANY_BLOCK;
    } else if (argument && bare(argument)->kind == CXCursor_ObjCSelectorExpr &&
               strcasestr(callee, "performSelector:withObject:")) {
        callee = bare(argument)->name;
        argument = argument->next;
    }
    bool only_clears = text_after(callee, "set") && argument && is_nil(argument);
    if (!only_clears) note_use(send, callee);
    for (unsigned position = 0; argument; argument = argument->next)
        note_argument(send, callee, position++, argument);
}

static bool is_getter(Node *function) {
    for (Node *each = function; each; each = walk(function, each)) {
        Node *value = each->kind == CXCursor_ReturnStmt ? each->first : NULL;
        if (value && !is_immortal(value) && !is_slot(use_in(value)) && !is_self(bare(value)))
            return false;
    }
    return true;
}

void facts_note_lingering(const Node *use) {
    CXCursor class = class_of_type(type_of(use));
    if (!is_class(class) || !is_declared_in_project(class)) return;
    Classes classes = {0};
    list_classes(class, &classes);
    slots_note_lingering(use->place, use->name, classes);
}

// A variable that merely names an object would own it, and so could end it after another.
static void note_local(Node *declaration) {
    Node *last = last_use(declaration);
    const Node *action = action_on(last);
    if (declaration->parent->parent->last_release > last->order && !is_filled(declaration) &&
        !holder_of(last) && !has_qualifier(declaration, "__unsafe_unretained") &&
        (!action || (action->value ? !is_nil(action->value) : action->operation == AUTORELEASE)))
        facts_note_lingering(last);
}

static void note_return(Node *node) {
    if (node->function && node->first && is_slot(use_in(node->first)))
        keepers_note_value(keeper_of_result(keepers_name_of(node->function->cursor)), node->first);
}

static void note_function(Node *function) {
    keepers_note_definition(keepers_name_of(function->cursor), is_getter(function));
    if (!text_is_one_of(function->name, WORDS("allowsWeakReference", "retainWeakReference")))
        return;
    Classes classes = {0};
    list_classes(class_around(function), &classes);
    slots_note_refusal_of_weak(&classes);
}

void facts_note(Node *node) {
    if (is_slot(node) && holds_objects(type_of(node))) note_slot(node);
    if (is_send(node)) note_send(node);
    if (node->kind == CXCursor_ObjCSelectorExpr) note_use(node, node->name);
    if (node->kind == CXCursor_VarDecl && is_local(node) && node->function) note_local(node);
    if (node->kind == CXCursor_ReturnStmt) note_return(node);
    if (node->operation == AUTORELEASE) keepers_note_autorelease(node);
    if (node == node->function && body_of(node)) note_function(node);
    if (node->kind == CXCursor_ObjCImplementationDecl) slots_note_implementation(node->name);
}
