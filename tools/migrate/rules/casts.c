// Gives each cast between an object and a C pointer the bridge that leaves the count as it was.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/counts.h"
#include "migrate/ownership/keepers.h"

static void bridge(Node *node, const char *keyword) {
    Source *source = node->place.source;
    Span first = token_at(source, node->place.span.begin);
    if (node->kind == CXCursor_CStyleCastExpr) {
        // In a macro's body it stays, and the check of the result says if it has to change.
        if (!token_is(source, first, "(") ||
            token_is(source, token_at(source, first.end), "__bridge"))
            return;
        edit_insert(source, first.end, text_format("%s ", keyword));
    } else if (node->kind == CXCursor_UnexposedExpr && is_written_out(node)) {
        const char *type = string_of(clang_getTypeSpelling(clang_getCursorType(node->cursor)));
        edit_wrap(node->place, text_format("(%s %s)(", keyword, type), ")");
    }
}

// A function of Core Foundation's kind retains what it keeps, unless a container has no callbacks.
static bool is_only_lent(Node *node, bool is_counted) {
    Node *user = dressed(node)->parent;
    if (is_counted &&
        is_call(user, WORDS("CFArrayAppendValue", "CFArrayInsertValueAtIndex",
                            "CFArraySetValueAtIndex", "CFDictionaryAddValue",
                            "CFDictionarySetValue", "CFSetAddValue", "CFSetSetValue")))
        return false;
    if (user->kind == CXCursor_BinaryOperator && user->operation != STORE) return true;
    return user->kind == CXCursor_CallExpr &&
           (text_after(user->name, "CF") || text_ends_with(user->name, "printf") ||
            text_equals(user->name, "NSLog"));
}

// Neither a C pointer nor an integer keeps an object.
static void keep_behind(Node *cast, bool is_counted) {
    if (is_counted)
        keepers_note_value(UNRETAINED, cast->last);
    else if (!is_immortal(cast->last))
        report(cast->place, "this would not keep the object, which may end sooner under ARC",
               "hold it in an ivar, or use CFBridgingRetain and CFBridgingRelease");
}

static void cast_to_pointer(Node *node, bool is_counted) {
    Node *value = bare(node->last), *user = dressed(node)->parent;
    bool is_handed_over = is_counted && !value->variable && is_owned(value);
    if (!is_handed_over && is_call(user, WORDS("CFRelease", "CFAutorelease")))
        report(user->place,
               text_format("%s gives up a reference that ARC would also release", user->name),
               "send -release instead");
    else if (!is_handed_over && !is_only_lent(node, is_counted))
        keep_behind(node, is_counted);
    bridge(node, is_handed_over ? "__bridge_retained" : "__bridge");
}

static void cast_to_object(Node *node, bool is_counted) {
    Node *user = dressed(node)->parent, *pointer = uncast(node->last);
    if (is_call(pointer, WORDS("CFMakeCollectable")) && !is_counted) {
        if (is_written_out(pointer))
            edit_replace((Place){pointer->place.source,
                                 token_at(pointer->place.source, pointer->place.span.begin)},
                         "CFBridgingRelease");
        return;
    }
    bool takes = is_counted &&
                 (is_created(pointer) || (is_giving_up(user) && user->target == dressed(node)));
    bridge(node, takes ? "__bridge_transfer" : "__bridge");
}

static bool is_wide_integer(const Node *node) {
    enum CXTypeKind kind = type_of(node).kind;
    return kind == CXType_ULong || kind == CXType_Long || kind == CXType_ULongLong ||
           kind == CXType_LongLong;
}

void rule_cast(Node *node, bool is_counted) {
    if (!is_cast(node) || is_nil(node) || is_nonzero_constant(node)) return;
    if (is_c_pointer(node) && is_object(node->last)) cast_to_pointer(node, is_counted);
    if (is_object(node) && is_c_pointer(node->last)) cast_to_object(node, is_counted);
    if (is_object(node) && is_wide_integer(node->last))
        report(node->place, "an object is kept in an integer",
               "keep it in an object variable or a collection");
    if (is_wide_integer(node) && is_object(node->last) && is_stored(dressed(node)))
        keep_behind(node, is_counted);
}
