#include "migrate/tree/syntax.h"

#include "common/text.h"
#include "migrate/tree/expansions.h"
#include "migrate/tree/flow.h"
#include "migrate/tree/queries.h"

#include <string.h>

typedef struct {
    Syntax *syntax;
    Node *parent;
    CXFile file;
    Source *source; // Of that file, or NULL if it is not the project's.
} Reader;

Source *source_of_file(CXFile file) {
    typedef struct {
        const char *name;
        Source *source;
    } Known;
    static Table known;
    if (!file) return NULL;
    char *name = string_of(clang_File_tryGetRealPathName(file));
    Known *entry =
        table_get(&known, *name ? name : string_of(clang_getFileName(file)), sizeof *entry);
    free(name);
    const char *path = entry->source ? NULL : realpath(entry->name, NULL);
    if (path) entry->source = source_open(path);
    return entry->source;
}

static Source *source_for(Reader *reader, CXFile file) {
    if (file != reader->file) reader->source = source_of_file(reader->file = file);
    return reader->source;
}

static Place place_of(Reader *reader, CXCursor cursor) {
    CXSourceRange range = clang_getCursorExtent(cursor);
    CXFile file, last_file;
    Span span;
    clang_getFileLocation(clang_getRangeStart(range), &file, NULL, NULL, &span.begin);
    clang_getFileLocation(clang_getRangeEnd(range), &last_file, NULL, NULL, &span.end);
    Source *source = source_for(reader, file);
    if (file != last_file || span.end < span.begin) span.end = span.begin;
    return source ? (Place){source, span} : reader->parent->place;
}

static Operation operation_of(const Node *message) {
    if (message->is_to_super && text_equals(message->name, "dealloc")) return SUPER_DEALLOC;
    if (!message->target) return NO_OPERATION;
    if (text_equals(message->name, "retain")) return RETAIN;
    if (text_equals(message->name, "release")) return RELEASE;
    if (text_equals(message->name, "autorelease")) return AUTORELEASE;
    return text_equals(message->name, "drain") && is_pool(bare(message->target)) ? DRAIN
                                                                                 : NO_OPERATION;
}

static void read_message(Reader *reader, Node *node) {
    node->spelling = node->place;
    node->is_in_definition = node->place.source->text[node->place.span.begin] != '[';
    if (node->is_in_definition) {
        CXFile file;
        unsigned offset;
        clang_getSpellingLocation(clang_getRangeStart(clang_getCursorExtent(node->cursor)), &file,
                                  NULL, NULL, &offset);
        if (source_for(reader, file)) node->spelling = (Place){reader->source, {offset, offset}};
    }
    Source *source = node->spelling.source;
    unsigned inside = node->spelling.span.begin + 1;
    Span first = token_at(source, inside);
    node->is_to_super = token_is(source, first, "super");
    if (!node->is_to_super && !node->is_to_class) node->target = node->first;
    node->operation = operation_of(node);
    if (!node->operation && !node->is_to_super) return;
    Span all = tokens_until(source, inside, "");
    node->spelling.span.end = token_at(source, all.end).end;
    node->target_text = first;
    for (Span token = first; token.end < all.end; token = token_at(source, token.end))
        node->target_text.end = token.end;
}

static void read_selector(Node *node) {
    Source *source = node->place.source;
    Span open = token_find(node->place, "(");
    if (open.end) node->name = source_text((Place){source, tokens_until(source, open.end, "")});
}

static bool is_named(enum CXCursorKind kind) {
    return clang_isDeclaration(kind) || kind == CXCursor_ObjCMessageExpr ||
           kind == CXCursor_CallExpr || kind == CXCursor_MemberRefExpr ||
           kind == CXCursor_DeclRefExpr || kind == CXCursor_LabelStmt;
}

static void read_store(Node *node) {
    if (node->kind == CXCursor_BinaryOperator &&
        clang_getCursorBinaryOperatorKind(node->cursor) == CXBinaryOperator_Assign)
        node->target = node->first;
    else if (node->kind == CXCursor_VarDecl &&
             !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(node->cursor)))
        node->target = node;
    else
        return;
    node->value = node->last;
    if (node->value) node->operation = STORE;
}

// libclang has one kind for implicit casts and for all of these.
static void read_unexposed(Node *node) {
    Node *first = node->first, *second = first ? first->next : NULL;
    const Place *place = &node->place;
    if (place->source->text[place->span.begin] == '@' &&
        (!first || first->place.span.begin > place->span.begin)) {
        node->is_literal = true;
    } else if (second && second->next && second->place.span.begin == place->span.begin &&
               second->next->next == node->last) {
        // `a ?: b` comes with three copies of `a`. It becomes `something ? a : b`.
        node->kind = CXCursor_ConditionalOperator;
        *first = (Node){.cursor = first->cursor,
                        .kind = CXCursor_NullStmt,
                        .place = first->place,
                        .name = "",
                        .parent = node,
                        .next = second->next};
    } else if (second == node->last && second && type_of(node).kind == CXType_Unexposed) {
        node->is_accessor = true;
    }
}

static bool names_property(CXCursor reference) {
    enum CXCursorKind kind = clang_getCursorReferenced(reference).kind;
    return kind == CXCursor_ObjCPropertyDecl || kind == CXCursor_ObjCInstanceMethodDecl ||
           kind == CXCursor_ObjCClassMethodDecl;
}

static enum CXChildVisitResult read_node(CXCursor cursor, CXCursor unused, CXClientData data) {
    (void)unused;
    Reader *reader = data;
    Node *parent = reader->parent;
    enum CXCursorKind kind = cursor.kind;
    parent->is_to_class |= kind == CXCursor_ObjCClassRef || kind == CXCursor_TypeRef;
    parent->is_consumed |= kind == CXCursor_NSConsumed;
    if (kind == CXCursor_LabelRef) parent->name = string_of(clang_getCursorSpelling(cursor));
    if (kind == CXCursor_MacroExpansion &&
        clang_Location_isFromMainFile(clang_getCursorLocation(cursor)))
        APPEND(reader->syntax->expansions, place_of(reader, cursor));
    if (!clang_isDeclaration(kind) && !clang_isExpression(kind) && !clang_isStatement(kind))
        return CXChildVisit_Continue;
    bool is_top = !parent->parent;
    if (is_top && clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    Place place = place_of(reader, cursor);
    if (is_top && !place.source->is_editable) return CXChildVisit_Continue;

    Node *node = allocated(malloc(sizeof *node));
    *node = (Node){.cursor = cursor,
                   .kind = kind,
                   .place = place,
                   .parent = parent,
                   .name = is_named(kind) ? string_of(clang_getCursorSpelling(cursor)) : ""};
    *(parent->last ? &parent->last->next : &parent->first) = node;
    parent->last = reader->parent = node;
    clang_visitChildren(cursor, read_node, reader);
    reader->parent = parent;
    if (kind == CXCursor_ObjCMessageExpr) read_message(reader, node);
    if (kind == CXCursor_UnexposedExpr) read_unexposed(node);
    if (kind == CXCursor_ObjCSelectorExpr) read_selector(node);
    if (kind == CXCursor_MemberRefExpr) node->is_accessor = names_property(cursor);
    if (node->is_accessor) node->target = node->is_to_class ? NULL : node->first;
    read_store(node);
    if (!clang_isDeclaration(kind)) expansion_fold(node);
    return CXChildVisit_Continue;
}

static Variable *variable_named(Syntax *syntax, char *key, Storage storage, CXCursor cursor) {
    Variable *variable = table_get(&syntax->variables, key, sizeof *variable);
    free(key);
    variable->storage = storage;
    variable->cursor = cursor;
    return variable;
}

static Variable *variable_of(Syntax *syntax, const Node *node) {
    if (node->kind == CXCursor_ObjCSelfExpr)
        return variable_named(syntax, text_format("self %p", (void *)node->function), SELF,
                              node->cursor);
    CXCursor cursor = node->cursor;
    if (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr)
        cursor = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_ObjCIvarDecl)
        return variable_named(syntax, string_of(clang_getCursorUSR(cursor)), IVAR, cursor);
    if (cursor.kind != CXCursor_VarDecl && cursor.kind != CXCursor_ParmDecl) return NULL;
    if (clang_Cursor_hasVarDeclGlobalStorage(cursor) != 1)
        return variable_named(syntax, text_format("%p", cursor.data[0]),
                              cursor.kind == CXCursor_ParmDecl ? PARAMETER : LOCAL, cursor);
    const char *scope =
        clang_getCursorLinkage(cursor) == CXLinkage_External ? "" : syntax->unit->source->path;
    return variable_named(syntax, text_format("%s%s", scope, string_of(clang_getCursorUSR(cursor))),
                          GLOBAL, cursor);
}

static void link_nodes(Syntax *syntax, Node *node) {
    node->order = syntax->nodes.count;
    APPEND(syntax->nodes, node);
    node->function = node->parent->function;
    if (!node->function &&
        (is_method(node) || node->kind == CXCursor_FunctionDecl ||
         node->kind == CXCursor_CXXMethod || node->kind == CXCursor_Constructor ||
         node->kind == CXCursor_Destructor))
        node->function = node;
    Variable *variable = node->variable = variable_of(syntax, node);
    if (variable) {
        if (clang_isDeclaration(node->kind)) variable->declaration = node;
        if (variable->last_use && variable->last_use->function == node->function) {
            node->previous_use = variable->last_use;
            variable->last_use->next_use = node;
        }
        variable->last_use = node;
    }
    FOR_EACH_PART(part, node) link_nodes(syntax, part);
    node->end = syntax->nodes.count;
    if (node->function == node) flow_trace(syntax, node);
}

void syntax_read(Syntax *syntax, CXTranslationUnit parsed) {
    static Source nowhere = {.text = ""};
    syntax->root = (Node){.kind = CXCursor_TranslationUnit, .place.source = &nowhere, .name = ""};
    Reader reader = {syntax, &syntax->root, NULL, NULL};
    clang_visitChildren(clang_getTranslationUnitCursor(parsed), read_node, &reader);
    FOR_EACH_PART(part, &syntax->root) link_nodes(syntax, part);
}

void syntax_free(Syntax *syntax) {
    FOR_EACH_ITEM(node, syntax->nodes) free(*node);
    FOR_EACH_ITEM(point, syntax->junctions) free(*point);
    free(syntax->nodes.items);
    free(syntax->junctions.items);
    free(syntax->expansions.items);
}
