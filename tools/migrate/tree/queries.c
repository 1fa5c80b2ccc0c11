// Questions about the shape of the tree.
#include "migrate/tree/syntax.h"

#include "common/text.h"

Node *walk(const Node *root, Node *node) {
    if (node->first) return node->first;
    while (node != root && !node->next) node = node->parent;
    return node == root ? NULL : node->next;
}

bool holds(const Node *outer, const Node *inner) {
    return outer && outer->order <= inner->order && inner->order < outer->end;
}

Node *enclosing(const Node *node, enum CXCursorKind kind) {
    Node *outer = node->parent;
    while (outer && outer->kind != kind) outer = outer->parent;
    return outer;
}

CXType type_of(const Node *node) {
    return clang_getCanonicalType(clang_getCursorType(node->cursor));
}

bool is_object_type(CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_BlockPointer || type.kind == CXType_ObjCId) return true;
    if (type.kind != CXType_ObjCObjectPointer) return false;
    char *name = string_of(clang_getTypeSpelling(clang_getUnqualifiedType(type)));
    bool is_class = text_equals(name, "Class") || text_after(name, "Class<");
    free(name);
    return !is_class;
}

bool is_object(const Node *node) { return is_object_type(type_of(node)); }

bool is_c_pointer(const Node *node) { return type_of(node).kind == CXType_Pointer; }

const char *class_of(CXType type) {
    CXCursor declaration =
        clang_getTypeDeclaration(clang_getPointeeType(clang_getCanonicalType(type)));
    return declaration.kind == CXCursor_ObjCInterfaceDecl
               ? string_of(clang_getCursorSpelling(declaration))
               : "";
}

bool is_pool(const Node *node) { return text_equals(class_of(type_of(node)), "NSAutoreleasePool"); }

bool is_cast(const Node *node) {
    if (!node->first) return false;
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

bool is_nil(Node *node) {
    enum CXCursorKind kind = uncast(node)->kind;
    return kind == CXCursor_IntegerLiteral || kind == CXCursor_GNUNullExpr ||
           kind == CXCursor_CXXNullPtrLiteralExpr;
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

static bool is_effect(const Node *node) {
    if (node->operation) return node->operation != RETAIN && node->operation != AUTORELEASE;
    if (node->kind == CXCursor_UnaryOperator)
        return clang_getCursorUnaryOperatorKind(node->cursor) <= CXUnaryOperator_PreDec;
    if (node->kind == CXCursor_MemberRefExpr)
        return !node->variable &&
               clang_getCursorReferenced(node->cursor).kind != CXCursor_FieldDecl;
    return node->kind == CXCursor_CallExpr || node->kind == CXCursor_ObjCMessageExpr ||
           node->kind == CXCursor_CompoundAssignOperator;
}

bool has_effects(Node *node) {
    for (Node *each = node; each; each = walk(node, each))
        if (is_effect(each)) return true;
    return false;
}

bool mentions(Node *node, const Variable *variable) {
    for (Node *each = node; each; each = walk(node, each))
        if (each->variable == variable) return true;
    return false;
}

// An ivar's key is its USR, clang's name for it across files.
static const char IVAR_PREFIX[] = "c:objc(cs)";

const char *key_of_ivar(const char *class_name, const char *name) {
    return text_format("%s%s@%s", IVAR_PREFIX, class_name, name);
}

bool is_ivar_of(const Variable *variable, const char *class_name) {
    const char *rest = text_after(variable->key, IVAR_PREFIX);
    return rest && (rest = text_after(rest, class_name)) && *rest == '@';
}

Node *use_in(Node *node) {
    node = bare(node);
    while (node->kind == CXCursor_ArraySubscriptExpr &&
           type_of(uncast(node->first)).kind == CXType_ConstantArray)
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
