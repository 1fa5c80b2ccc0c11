// Objects in structs. ARC would count a field, but not in memcpy, in free, or in a file that is
// left out. So a field stays what it was, a plain pointer, and owners.c reports any count that it
// holds.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/keepers.h"
#include "migrate/ownership/uses.h"

static bool is_object_field(CXCursor field) { return holds_objects(clang_getCursorType(field)); }

static bool has_object_fields(CXType type);

static enum CXVisitorResult find_objects(CXCursor field, CXClientData found) {
    *(bool *)found |= is_object_field(field) || has_object_fields(clang_getCursorType(field));
    return CXVisit_Continue;
}

static bool has_object_fields(CXType type) {
    bool found = false;
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Record) clang_Type_visitFields(type, find_objects, &found);
    return found;
}

static void convert_field(Node *field, bool is_counted) {
    Source *source = field->place.source;
    Span name = token_at(source, name_offset(field));
    if (has_qualifier(field, "__unsafe_unretained")) return;
    if (is_counted && token_is(source, name, field->name))
        edit_insert(source, name.begin, "__unsafe_unretained ");
    else
        report(
            field->place,
            text_format(
                "the struct holds an object in '%s', which malloc, memcpy and free do not count",
                field->name),
            "make it a class, or mark the field __unsafe_unretained and keep the object elsewhere");
}

// Such a struct outlasts the function, and nothing shows who keeps its objects for that long.
static void check_allocation(Node *call) {
    Node *cast = call->parent;
    if (is_cast(cast) && is_c_pointer(cast) &&
        has_object_fields(clang_getPointeeType(type_of(cast))))
        report(
            call->place,
            text_format("this struct holds objects in memory from %s, where ARC cannot count them",
                        call->name),
            "make it a class, or leave this file out");
}

// One that is kept in an ivar or a global would own what it captures, and so perhaps its own owner.
static void check_lambda(Node *lambda) {
    if (text_after(lambda->place.source->text + lambda->place.span.begin, "[&]")) return;
    bool is_kept = false, captures = false;
    Node *statement = full_expression(lambda);
    for (Node *each = statement; each; each = walk(statement, each)) {
        const Variable *variable = each->variable;
        if (!holds(lambda, each))
            is_kept |= is_slot(each) && type_of(each).kind == CXType_Record;
        else if (variable && variable->storage != GLOBAL)
            captures |= variable->storage == IVAR ||
                        (is_object(each) && !is_plain_value(type_of(each)) &&
                         !(variable->declaration &&
                           (holds(lambda, variable->declaration) ||
                            has_qualifier(variable->declaration, "__unsafe_unretained"))));
    }
    if (is_kept && captures)
        report(lambda->place,
               "ARC would have this lambda retain its objects, which may make a cycle",
               "capture __unsafe_unretained variables, or use a block");
}

void rule_struct(Node *node, bool is_counted) {
    if (is_counted && node->kind == CXCursor_LambdaExpr) check_lambda(node);
    if (is_counted && !is_local(node) && declares_cxx_container(node) &&
        !token_find(node->place, "__unsafe_unretained").end)
        report(node->place, "ARC would have this C++ container retain its objects",
               "make its items __unsafe_unretained, or use a collection");
    if (node->kind == CXCursor_FieldDecl && is_object_field(node->cursor))
        convert_field(node, is_counted);
    if (is_call(node, WORDS("malloc", "calloc", "realloc", "NSZoneMalloc", "NSZoneCalloc",
                            "NSZoneRealloc")))
        check_allocation(node);
    bool initializes_field =
        node->parent->kind == CXCursor_Constructor || node->parent->kind == CXCursor_FieldDecl;
    if (is_counted && initializes_field && clang_isExpression(node->kind))
        keepers_note_value(UNRETAINED, node);
    if (!is_counted || node->kind != CXCursor_InitListExpr || !has_object_fields(type_of(node)))
        return;
    // The last part of a designator is its value.
    FOR_EACH_PART(part, node)
        keepers_note_value(UNRETAINED,
                           part->kind == CXCursor_UnexposedExpr && part->last && !is_object(part)
                               ? part->last
                               : part);
}
