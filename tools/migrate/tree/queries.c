#include "migrate/tree/queries.h"

#include "common/text.h"

Node *walk(const Node *root, Node *node) {
    if (node->first) return node->first;
    while (node != root && !node->next) node = node->parent;
    return node == root ? NULL : node->next;
}

bool holds(const Node *outer, const Node *inner) {
    return outer && outer->order <= inner->order && inner->order < outer->end;
}

bool holds_kind(Node *outer, enum CXCursorKind kind) {
    for (Node *each = outer; each; each = walk(outer, each))
        if (each->kind == kind) return true;
    return false;
}

Node *enclosing(const Node *node, enum CXCursorKind kind) {
    Node *outer = node->parent;
    while (outer && outer->kind != kind) outer = outer->parent;
    return outer;
}

CXType type_of(const Node *node) {
    // clang gives an accessor a type of its own.
    CXCursor cursor =
        node->is_accessor && *node->name ? clang_getCursorReferenced(node->cursor) : node->cursor;
    bool is_getter = node->is_accessor && *node->name && cursor.kind != CXCursor_ObjCPropertyDecl;
    return clang_getCanonicalType(is_getter ? clang_getCursorResultType(cursor)
                                            : clang_getCursorType(cursor));
}

bool is_array(CXType type) {
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray;
}

bool is_object_type(CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_BlockPointer || type.kind == CXType_ObjCId) return true;
    if (type.kind != CXType_ObjCObjectPointer) return false;
    return clang_Type_getObjCObjectBaseType(clang_getPointeeType(type)).kind != CXType_ObjCClass;
}

bool holds_objects(CXType type) {
    for (type = clang_getCanonicalType(type); is_array(type);)
        type = clang_getArrayElementType(type);
    return is_object_type(type);
}

bool is_object(const Node *node) {
    return (node->is_accessor && !*node->name) || is_object_type(type_of(node));
}

bool is_c_pointer(const Node *node) { return type_of(node).kind == CXType_Pointer; }

bool is_type_one_of(CXType type, const char *const *classes) {
    CXCursor class = class_of_type(type);
    if (!is_class(class)) return false;
    char *name = string_of(clang_getCursorSpelling(class));
    bool is_listed = text_is_one_of(name, classes);
    free(name);
    return is_listed;
}

bool is_pool(const Node *node) { return is_type_one_of(type_of(node), WORDS("NSAutoreleasePool")); }

static bool has_object_arguments(CXType type) {
    type = clang_getCanonicalType(type);
    for (int index = 0; index < clang_Type_getNumTemplateArguments(type); index++) {
        CXType argument = clang_Type_getTemplateArgumentAsType(type, index);
        if (is_object_type(argument) || has_object_arguments(argument)) return true;
    }
    return false;
}

bool declares_cxx_container(const Node *node) {
    bool is_holder = node->kind == CXCursor_VarDecl || node->kind == CXCursor_FieldDecl ||
                     node->kind == CXCursor_ObjCIvarDecl;
    return is_holder && has_object_arguments(type_of(node));
}

bool is_cast(const Node *node) {
    if (!node->first || node->is_literal) return false;
    return node->kind == CXCursor_CStyleCastExpr || node->kind == CXCursor_CXXStaticCastExpr ||
           (node->kind == CXCursor_UnexposedExpr && node->first == node->last);
}

static bool is_transparent(const Node *node) {
    if (node->kind == CXCursor_ParenExpr) return true;
    if (!is_cast(node)) return false;
    return type_of(node).kind == type_of(node->last).kind ||
           (is_object(node) && is_object(node->last));
}

Node *bare(Node *node) {
    while (is_transparent(node)) node = node->last;
    return node;
}

Node *dressed(Node *node) {
    while (is_transparent(node->parent)) node = node->parent;
    return node;
}

Node *uncast(Node *node) {
    while (is_cast(node) || node->kind == CXCursor_ParenExpr) node = node->last;
    return node;
}

bool is_send(const Node *node) {
    return !node->operation && (node->kind == CXCursor_CallExpr ||
                                node->kind == CXCursor_ObjCMessageExpr || node->is_accessor);
}

bool is_message(const Node *node, const char *selector) {
    return node->kind == CXCursor_ObjCMessageExpr && text_equals(node->name, selector);
}

bool is_method(const Node *node) {
    return node->kind == CXCursor_ObjCInstanceMethodDecl ||
           node->kind == CXCursor_ObjCClassMethodDecl;
}

bool is_call(const Node *node, const char *const *names) {
    return node->kind == CXCursor_CallExpr && text_is_one_of(node->name, names);
}

bool is_address(const Node *node) {
    return node->kind == CXCursor_UnaryOperator &&
           clang_getCursorUnaryOperatorKind(node->cursor) == CXUnaryOperator_AddrOf;
}

bool is_loop(const Node *node) {
    return node->kind == CXCursor_ForStmt || node->kind == CXCursor_WhileStmt ||
           node->kind == CXCursor_DoStmt || node->kind == CXCursor_ObjCForCollectionStmt ||
           node->kind == CXCursor_CXXForRangeStmt;
}

bool is_case(const Node *node) {
    return node->kind == CXCursor_CaseStmt || node->kind == CXCursor_DefaultStmt;
}

bool is_throw(Node *statement) {
    return statement->kind == CXCursor_ObjCAtThrowStmt ||
           statement->kind == CXCursor_CXXThrowExpr ||
           (statement->kind == CXCursor_ObjCMessageExpr &&
            text_is_one_of(statement->name,
                           WORDS("raise", "raise:format:", "raise:format:arguments:")) &&
            (statement->is_to_class ||
             (statement->target &&
              is_type_one_of(type_of(bare(statement->target)), WORDS("NSException")))));
}

static bool is_number(const Node *node) {
    return node->kind == CXCursor_IntegerLiteral || node->kind == CXCursor_ObjCBoolLiteralExpr ||
           node->kind == CXCursor_CXXBoolLiteralExpr;
}

bool is_nil(Node *node) {
    node = uncast(node);
    return is_number(node)
               ? !is_nonzero_constant(node)
               : node->kind == CXCursor_GNUNullExpr || node->kind == CXCursor_CXXNullPtrLiteralExpr;
}

bool is_nonzero_constant(Node *node) {
    node = uncast(node);
    if (!is_number(node)) return false;
    CXEvalResult result = clang_Cursor_Evaluate(node->cursor);
    bool is_nonzero = clang_EvalResult_getAsLongLong(result) != 0;
    clang_EvalResult_dispose(result);
    return is_nonzero;
}

bool is_discarded(Node *node) {
    node = dressed(node);
    Node *parent = node->parent;
    switch (parent->kind) {
    case CXCursor_CompoundStmt:
        return node->next || parent->parent->kind != CXCursor_StmtExpr ||
               is_discarded(parent->parent);
    case CXCursor_IfStmt: return node != parent->first;
    case CXCursor_DoStmt: return node == parent->first;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt: return node == parent->last;
    case CXCursor_CStyleCastExpr: return type_of(parent).kind == CXType_Void;
    case CXCursor_BinaryOperator:
        return clang_getCursorBinaryOperatorKind(parent->cursor) == CXBinaryOperator_Comma &&
               (node == parent->first || is_discarded(parent));
    default: return is_loop(parent) && node == parent->last;
    }
}

bool is_effect(const Node *node) {
    if (node->operation) return node->operation != RETAIN && node->operation != AUTORELEASE;
    if (node->kind == CXCursor_UnaryOperator)
        return clang_getCursorUnaryOperatorKind(node->cursor) <= CXUnaryOperator_PreDec;
    return is_send(node) || node->kind == CXCursor_CompoundAssignOperator;
}

bool has_effects(Node *node) {
    for (Node *each = node; each; each = walk(node, each))
        if (is_effect(each)) return true;
    return false;
}

bool is_used_from(const Node *declaration, const Node *node) {
    while (declaration->next_use) declaration = declaration->next_use;
    return declaration->order >= node->order;
}

bool mentions(Node *node, const Variable *variable) {
    for (Node *each = node; each; each = walk(node, each))
        if (each->variable == variable) return true;
    return false;
}

Node *body_of(const Node *function) {
    return function->last && function->last->kind == CXCursor_CompoundStmt ? function->last : NULL;
}

Node *full_expression(Node *node) {
    while (clang_isExpression(node->parent->kind) || node->parent->kind == CXCursor_VarDecl)
        node = node->parent;
    return node;
}

Node *statement_before(const Node *statement) {
    if (statement->parent->kind != CXCursor_CompoundStmt) return NULL;
    Node *each = statement->parent->first;
    while (each && each->next != statement) each = each->next;
    return each;
}

Node *first_argument(const Node *send) {
    bool has_callee =
        send->target || (send->kind == CXCursor_CallExpr &&
                         clang_getCursorReferenced(send->cursor).kind != CXCursor_Constructor);
    return has_callee && send->first ? send->first->next : send->first;
}

bool is_stored(const Node *node) {
    return node->parent->operation == STORE && node->parent->value == node;
}

bool is_returned(const Node *node) { return node->parent->kind == CXCursor_ReturnStmt; }

bool is_in_main(const Node *node) {
    return node->function && node->function->kind == CXCursor_FunctionDecl &&
           text_equals(node->function->name, "main") && !enclosing(node, CXCursor_BlockExpr);
}

Node *use_in(Node *node) {
    node = bare(node);
    while (node->kind == CXCursor_ArraySubscriptExpr && is_array(type_of(uncast(node->first))))
        node = uncast(node->first);
    return node->variable ? node : NULL;
}

bool is_same_place(Node *one, Node *other) {
    one = uncast(one);
    other = uncast(other);
    if (one->variable != other->variable) return false;
    if (one->variable && one->variable->storage != IVAR) return true;
    if (one->kind != other->kind || !text_equals(one->name, other->name)) return false;
    if (!one->first || !other->first)
        return one->variable || text_equals(source_text(one->place), source_text(other->place));
    return is_same_place(one->first, other->first) && is_same_place(one->last, other->last);
}
