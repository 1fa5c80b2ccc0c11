#include "smalltalk/literals.h"

#include "common/text.h"

bool is_literal(const Node *node) {
    if (node->kind != NODE_ARRAY)
        return node->kind < NODE_ARRAY || node->kind == NODE_NIL || node->kind == NODE_TRUTH;
    EACH(element, node->children) {
        if (!is_literal(element)) return false;
    }
    return true;
}

// The fields of an ST_Literal.
static const char *row_for(const Node *node) {
    long number = node->integer;
    switch (node->kind) {
    case NODE_SMALL_INTEGER: return text_format("(void *)(%ldL * ST_SCALE | ST_SMALL_TAG)", number);
    case NODE_TRUTH: return number ? "(void *)ST_TRUE" : "(void *)ST_FALSE";
    case NODE_CHARACTER:
        return text_format("(void *)(%ldL << ST_TAG_SHIFT | ST_CHARACTER)", number);
    case NODE_STRING: return text_format("ST_BRIDGED @%s", as_literal(node->text));
    case NODE_REAL: return text_format("0, ST_REAL, .real = %a", node->real);
    case NODE_SYMBOL: return text_format("0, ST_SYMBOL, 0, {%s}", as_literal(node->text));
    case NODE_LARGE_INTEGER: return text_format("0, ST_INTEGER, %ld, {\"%s\"}", number, node->text);
    case NODE_ARRAY: return text_format("0, ST_ARRAY, %zu", node->children.count);
    default: return "0";
    }
}

static void emit_rows(const Node *node) {
    emit(node->place, "{%s},", row_for(node));
    EACH(element, node->children) emit_rows(element);
}

// As code, a long one would take the optimiser minutes.
static Operand emit_table(const Node *array) {
    const char *table = new_name();
    emit(array->place, "ST_UNSEEN static ST_Literal %s[] = {", table);
    emit_rows(array);
    emit(array->place, "};");
    return emit_value(array->place, AS_OBJECT, "autumn_smalltalk_literal_array(%s)", table);
}

Operand translate_literal(const Node *node) {
    Place place = node->place;
    switch (node->kind) {
    case NODE_SMALL_INTEGER:
        return (Operand){AS_SMALL_INTEGER, .text = text_format("(%ldL)", node->integer)};
    case NODE_TRUTH: return (Operand){AS_TRUTH, .text = node->integer ? "1" : "0"};
    case NODE_CHARACTER:
        return (Operand){AS_OBJECT, .text = text_format("st_character(%ld)", node->integer)};
    case NODE_STRING: return emit_value(place, AS_OBJECT, "(id)@%s", as_literal(node->text));
    case NODE_REAL:
        return emit_value(place, AS_OBJECT, "st_real(%a) ?: ST_LITERAL(real, %a)", node->real,
                          node->real);
    case NODE_SYMBOL:
        return emit_value(place, AS_OBJECT, "ST_LITERAL(symbol, %s)", as_literal(node->text));
    case NODE_LARGE_INTEGER:
        return emit_value(place, AS_OBJECT, "ST_LITERAL(integer, \"%s\", %ld)", node->text,
                          node->integer);
    case NODE_ARRAY: return emit_table(node);
    default: return NIL;
    }
}
