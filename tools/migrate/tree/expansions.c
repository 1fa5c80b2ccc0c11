#include "migrate/tree/expansions.h"

#include "migrate/tree/queries.h"

// What a macro's body does.
enum {
    RETAINS = 1,
    RELEASES = 2,
    AUTORELEASES = 4,
    COPIES = 8,
    STORES = 16,
    CLEARS = 32,
    DOES_MORE = 64
};

typedef struct {
    const char *name;
    Operation operation;
    unsigned deeds;
} Macro;

static const Macro MACROS[] = {{"RETAIN", RETAIN, RETAINS},
                               {"TEST_RETAIN", RETAIN, RETAINS},
                               {"Block_copy", RETAIN, RETAINS},
                               {"RELEASE", RELEASE, RELEASES},
                               {"TEST_RELEASE", RELEASE, RELEASES},
                               {"Block_release", RELEASE, RELEASES},
                               {"AUTORELEASE", AUTORELEASE, AUTORELEASES},
                               {"TEST_AUTORELEASE", AUTORELEASE, AUTORELEASES},
                               {"RELEASE", DESTROY, RELEASES | CLEARS},
                               {"DESTROY", DESTROY, RELEASES | CLEARS},
                               {"ASSIGN", ASSIGN, RETAINS | STORES | RELEASES},
                               {"ASSIGNCOPY", ASSIGN, COPIES | STORES | RELEASES},
                               {"ASSIGNMUTABLECOPY", ASSIGN, COPIES | STORES | RELEASES},
                               {0}};

// The text of one use.
typedef struct {
    Span name, whole, target, value;
} Use;

static bool is_within(const Node *node, Span span) {
    return node->place.span.begin >= span.begin && node->place.span.end <= span.end;
}

static Node *first_within(Node *root, Span span) {
    for (Node *each = root; (each = walk(root, each));)
        if (clang_isExpression(each->kind) && is_within(each, span)) return each;
    return NULL;
}

static bool is_nothing(Node *value) {
    value = uncast(value);
    return is_nil(value->operation == RETAIN ? value->target : value);
}

static unsigned deed_of(Node *node, const Use *use) {
    if (is_within(node, use->target) || is_within(node, use->value)) return 0;
    if (node->operation == STORE && node->kind != CXCursor_VarDecl &&
        is_within(uncast(node->target), use->target))
        return is_nothing(node->value) && use->value.begin == use->value.end ? CLEARS : STORES;
    if (node->operation == RETAIN)
        return is_nothing(node) && use->value.begin == use->value.end ? 0 : RETAINS;
    if (node->operation == AUTORELEASE) return AUTORELEASES;
    if (is_call(node, WORDS("_Block_copy"))) return RETAINS;
    if (node->operation == RELEASE || is_call(node, WORDS("_Block_release"))) return RELEASES;
    if (is_message(node, "copy") || is_message(node, "mutableCopy")) return COPIES;
    bool counts = node->kind == CXCursor_CompoundAssignOperator ||
                  (node->kind == CXCursor_UnaryOperator &&
                   clang_getCursorUnaryOperatorKind(node->cursor) <= CXUnaryOperator_PreDec);
    return is_send(node) || counts ? DOES_MORE : 0;
}

// The first macro from `macro` on that has the name.
static const Macro *macro_named(const Macro *macro, const Source *source, Span name) {
    while (macro->name && !token_is(source, name, macro->name)) macro++;
    return macro->name ? macro : NULL;
}

static void fold(Node *node, const Macro *macro, const Use *use) {
    Node *target = first_within(node, use->target);
    Node *value = macro->operation == ASSIGN ? first_within(node, use->value) : NULL;
    if (!target || (macro->operation == ASSIGN && !value)) return;
    Place place = {node->place.source, use->whole};
    *node = (Node){.cursor = node->cursor,
                   .kind = CXCursor_CallExpr,
                   .place = place,
                   .name = macro->name,
                   .parent = node->parent,
                   .first = target,
                   .last = value ? value : target,
                   .operation = macro->operation,
                   .target = target,
                   .value = value,
                   .spelling = place,
                   .target_text = use->target,
                   .value_text = use->value,
                   .is_macro = true};
    target->parent = node;
    target->next = value;
    if (value) value->parent = node, value->next = NULL;
}

void expansion_fold(Node *node) {
    Source *source = node->place.source;
    Use use = {.name = token_at(source, node->place.span.begin)};
    if (node->kind == CXCursor_DeclStmt && token_is(source, use.name, "CREATE_AUTORELEASE_POOL"))
        node->operation = CREATE_POOL;
    const Macro *macro = macro_named(MACROS, source, use.name);
    if (!macro) return;
    Span open = token_at(source, use.name.end);
    if (!token_is(source, open, "(")) return;
    use.whole = (Span){use.name.begin, token_closing(source, open.begin).end};
    // Only the outermost node of the expansion will do.
    if (!is_within(node, use.whole) || is_within(node->parent, use.whole)) return;
    use.target = tokens_until(source, open.end, macro->operation == ASSIGN ? "," : "");
    if (macro->operation == ASSIGN)
        use.value = tokens_until(source, token_at(source, use.target.end).end, "");

    unsigned deeds = 0;
    for (Node *each = node; each; each = walk(node, each)) deeds |= deed_of(each, &use);
    while (macro && macro->deeds != deeds) macro = macro_named(macro + 1, source, use.name);
    if (macro) fold(node, macro, &use);
}
