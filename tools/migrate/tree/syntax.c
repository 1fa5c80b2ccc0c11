#include "migrate/tree/syntax.h"

#include "common/text.h"

#include <string.h>

typedef struct {
    const char *name;
    Operation operation;
} Spelling;

static const Spelling SELECTORS[] = {
    {"retain", RETAIN}, {"release", RELEASE}, {"autorelease", AUTORELEASE}, {"drain", DRAIN}, {0}};

static const Spelling MACROS[] = {{"RETAIN", RETAIN},
                                  {"TEST_RETAIN", RETAIN},
                                  {"RELEASE", RELEASE},
                                  {"TEST_RELEASE", RELEASE},
                                  {"AUTORELEASE", AUTORELEASE},
                                  {"TEST_AUTORELEASE", AUTORELEASE},
                                  {"DESTROY", DESTROY},
                                  {"ASSIGN", ASSIGN},
                                  {"ASSIGNCOPY", ASSIGN},
                                  {"ASSIGNMUTABLECOPY", ASSIGN},
                                  {0}};

typedef struct {
    Syntax *syntax;
    Node *parent;
    CXFile file;
    Source *source; // Of that file, or NULL if it is not the project's.
} Reader;

Source *source_of_file(CXFile file) {
    if (!file) return NULL;
    char *name = string_of(clang_File_tryGetRealPathName(file));
    char *path = realpath(*name ? name : string_of(clang_getFileName(file)), NULL);
    Source *source = path ? source_open(path) : NULL;
    free(name);
    free(path);
    return source;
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
    for (const Spelling *each = SELECTORS; each->name && node->target; each++)
        if (text_equals(node->name, each->name)) node->operation = each->operation;
    if (node->is_to_super && text_equals(node->name, "dealloc")) node->operation = SUPER_DEALLOC;
    if (node->operation == DRAIN && !is_pool(bare(node->target))) node->operation = NO_OPERATION;
    if (!node->operation && !node->is_to_super) return;
    Span all = tokens_until(source, inside, "");
    node->spelling.span.end = token_at(source, all.end).end;
    node->target_text = first;
    for (Span token = first; token.end < all.end; token = token_at(source, token.end))
        node->target_text.end = token.end;
}

static Node *first_within(Node *root, Span span) {
    for (Node *each = root; (each = walk(root, each));)
        if (clang_isExpression(each->kind) && each->place.span.begin >= span.begin &&
            each->place.span.end <= span.end)
            return each;
    return NULL;
}

static bool counts_in_definition(Node *root) {
    for (Node *each = root; each; each = walk(root, each))
        if (each->is_in_definition && each->operation) return true;
    return false;
}

// Leaves the macro's arguments as the node's only parts.
static void fold_macro(Node *node) {
    Source *source = node->place.source;
    Span name = token_at(source, node->place.span.begin);
    if (node->kind == CXCursor_DeclStmt && token_is(source, name, "CREATE_AUTORELEASE_POOL"))
        node->operation = CREATE_POOL;
    const Spelling *macro = MACROS;
    while (macro->name && !token_is(source, name, macro->name)) macro++;
    if (!macro->name) return;
    Span open = token_at(source, name.end);
    if (!token_is(source, open, "(")) return;
    Span whole = {name.begin, token_at(source, tokens_until(source, open.end, "").end).end};
    const Node *parent = node->parent;
    // Only the outermost node of the expansion will do.
    if (node->place.span.end > whole.end ||
        (parent->place.span.begin >= whole.begin && parent->place.span.end <= whole.end))
        return;
    Span target_text = tokens_until(source, open.end, ",");
    Span value_text = tokens_until(source, token_at(source, target_text.end).end, "");
    Node *target = first_within(node, target_text);
    Node *value = macro->operation == ASSIGN ? first_within(node, value_text) : NULL;
    if (!target || (macro->operation == ASSIGN && !value) || !counts_in_definition(node)) return;
    *node = (Node){.cursor = node->cursor,
                   .kind = CXCursor_CallExpr,
                   .place = {source, whole},
                   .name = macro->name,
                   .parent = node->parent,
                   .first = target,
                   .last = value ? value : target,
                   .operation = macro->operation,
                   .target = target,
                   .value = value,
                   .spelling = {source, whole},
                   .target_text = target_text,
                   .value_text = value_text,
                   .is_macro = true};
    target->parent = node;
    target->next = value;
    if (value) value->parent = node, value->next = NULL;
}

static bool is_named(enum CXCursorKind kind) {
    return clang_isDeclaration(kind) || kind == CXCursor_ObjCMessageExpr ||
           kind == CXCursor_CallExpr || kind == CXCursor_MemberRefExpr ||
           kind == CXCursor_DeclRefExpr;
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

static enum CXChildVisitResult read_node(CXCursor cursor, CXCursor unused, CXClientData data) {
    (void)unused;
    Reader *reader = data;
    Node *parent = reader->parent;
    enum CXCursorKind kind = cursor.kind;
    parent->is_to_class |= kind == CXCursor_ObjCClassRef || kind == CXCursor_TypeRef;
    parent->returns_retained |= kind == CXCursor_NSReturnsRetained;
    parent->returns_unretained |= kind == CXCursor_NSReturnsNotRetained;
    parent->is_consumed |= kind == CXCursor_NSConsumed;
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
    read_store(node);
    if (!clang_isDeclaration(kind)) fold_macro(node);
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
    free(syntax->nodes.items);
}
