// Statements and expressions.
#include "smalltalk/parser.h"
#include "smalltalk/selectors.h"

#include <errno.h>
#include <math.h>
#include <utf8proc.h>

static Node *parse_expression(Parser *parser);

void fail_expecting(const Parser *parser, const char *wanted) {
    const Token *token = &parser->token;
    if (token->kind == TOKEN_END)
        fail_at(token->place, "expected %s before the end of the file", wanted);
    fail_at(token->place, "expected %s", wanted);
}

void expect(Parser *parser, const char *text, const char *wanted) {
    if (!accept(parser, text)) fail_expecting(parser, wanted);
}

const char *checked_name(Token token) {
    const char *name = token.text;
    if (name[0] == '_' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z')))
        fail_at(token.place, "a name cannot start with '%.2s', since C keeps those for itself",
                name);
    if (text_after(name, "ST_")) fail_at(token.place, "a name cannot start with 'ST_'");
    return name;
}

Variable *parse_variable(Parser *parser, VariableKind kind, const char *wanted) {
    if (parser->token.kind != TOKEN_NAME) fail_expecting(parser, wanted);
    Token token = advance(parser);
    return NEW(Variable, .kind = kind, .place = token.place, .name = checked_name(token));
}

static Node *new_node(NodeKind kind, Token token) {
    return NEW(Node, .kind = kind, .place = token.place, .text = token.text);
}

// Later passes recurse as deep as the tree is high.
static Node *with_child(Node *node, Node *part) {
    ADD(node->children, part);
    if (node->height <= part->height) node->height = part->height + 1;
    if (node->height > LONGEST_CHAIN)
        fail_at(node->place, "more than %d messages are chained here; use a variable",
                LONGEST_CHAIN);
    return node;
}

static void nest(Parser *parser) {
    if (++parser->depth > DEEPEST_NESTING)
        fail_at(parser->token.place, "this is nested more than %d deep", DEEPEST_NESTING);
}

// Says which opening is left open, which may be far away.
static void close_nest(Parser *parser, Token opening, const char *closing,
                       const char *alternative) {
    if (!accept(parser, closing))
        fail_expecting(parser, text_format("%sthe '%s' for the '%s' of line %u", alternative,
                                           closing, opening.text, opening.place.line));
    parser->depth--;
}

void set_integer(Node *node, const char *digits, int radix) {
    static const long LIMIT = 1L << 55;
    errno = 0;
    long value = strtol(digits, NULL, radix);
    bool is_small = errno == 0 && value >= -LIMIT && value < LIMIT;
    node->kind = is_small ? NODE_SMALL_INTEGER : NODE_LARGE_INTEGER;
    node->integer = is_small ? value : radix;
    node->text = digits;
}

static bool is_at_negative_number(const Parser *parser) {
    return is_at(parser, "-") && *parser->next.at >= '0' && *parser->next.at <= '9';
}

static Node *parse_number(Parser *parser) {
    Node *node = new_node(NODE_REAL, parser->token);
    const char *sign = accept(parser, "-") ? "-" : "";
    Token token = advance(parser);
    const char *text = text_format("%s%s", sign, token.text);
    if (token.kind == TOKEN_INTEGER)
        set_integer(node, text, token.radix);
    else if (isinf(node->real = strtod(text, NULL)))
        fail_at(token.place, "this is too large for a float");
    return node;
}

// In a literal array, words are symbols, and parentheses make arrays.
static Node *parse_element(Parser *parser);

static Node *parse_literal_array(Parser *parser) {
    nest(parser);
    Token opening = advance(parser);
    Node *array = new_node(NODE_ARRAY, opening);
    for (Node *element; (element = parse_element(parser));) with_child(array, element);
    close_nest(parser, opening, ")", "a literal or ");
    return array;
}

// NULL if there is none.
Node *parse_literal(Parser *parser) {
    TokenKind kind = parser->token.kind;
    if (kind == TOKEN_INTEGER || kind == TOKEN_REAL || is_at_negative_number(parser))
        return parse_number(parser);
    if (is_at(parser, "#(")) return parse_literal_array(parser);
    if (kind == TOKEN_STRING) return new_node(NODE_STRING, advance(parser));
    if (kind == TOKEN_SYMBOL) return new_node(NODE_SYMBOL, advance(parser));
    if (kind != TOKEN_CHARACTER) return NULL;
    Node *node = new_node(NODE_CHARACTER, advance(parser));
    utf8proc_int32_t code;
    utf8proc_iterate((const utf8proc_uint8_t *)node->text, -1, &code);
    node->integer = code;
    return node;
}

static Node *parse_element(Parser *parser) {
    Node *literal = is_at(parser, "(") ? parse_literal_array(parser) : parse_literal(parser);
    TokenKind kind = parser->token.kind;
    if (literal || kind == TOKEN_END || kind == TOKEN_MARK) return literal;
    if (is_at(parser, "nil") || is_at(parser, "true") || is_at(parser, "false"))
        return new_node(NODE_NAME, advance(parser));
    Node *symbol = new_node(NODE_SYMBOL, parser->token);
    const char *end = parser->next.at;
    for (advance(parser);
         kind == TOKEN_KEYWORD && parser->token.kind == kind && parser->token.place.at == end;
         advance(parser))
        end = parser->next.at;
    symbol->text = kind == TOKEN_OPERATOR
                       ? selector_for_operator(symbol->text)
                       : allocated(strndup(symbol->place.at, (size_t)(end - symbol->place.at)));
    return symbol;
}

static void parse_statements(Parser *parser, Node *list, const char *closing) {
    do {
        while (accept(parser, ".")) continue;
        if (is_at(parser, closing) || parser->token.kind == TOKEN_END) return;
        bool returns = list->kind == NODE_BLOCK && is_at(parser, "^");
        Node *statement = returns ? new_node(NODE_RETURN, advance(parser)) : NULL;
        Node *value = parse_expression(parser);
        with_child(list, returns ? with_child(statement, value) : value);
    } while (is_at(parser, "."));
}

Node *parse_block(Parser *parser, bool takes_parameters) {
    nest(parser);
    Token opening = parser->token;
    expect(parser, "[", "'['");
    Node *block = new_node(NODE_BLOCK, opening);
    while (takes_parameters && accept(parser, ":")) {
        if (block->parameters.count == MOST_ARGUMENTS)
            fail_at(parser->token.place, "a block has at most %d parameters", MOST_ARGUMENTS);
        ADD(block->parameters, parse_variable(parser, VARIABLE_FIXED, "the name of a parameter"));
    }
    if (block->parameters.count && !is_at(parser, "]"))
        expect(parser, "|", "'|' after the parameters");
    if (accept(parser, "|"))
        while (!accept(parser, "|"))
            ADD(block->temporaries,
                parse_variable(parser, VARIABLE_TEMPORARY, "the name of a temporary, or '|'"));
    parse_statements(parser, block, "]");
    block->end = parser->token.place;
    close_nest(parser, opening, "]", "'.' or ");
    return block;
}

static Node *parse_primary(Parser *parser) {
    if (parser->token.kind == TOKEN_NAME) {
        checked_name(parser->token);
        return new_node(NODE_NAME, advance(parser));
    }
    if (is_at(parser, "[")) return parse_block(parser, true);
    Node *node = parse_literal(parser);
    if (node) return node;
    bool is_array = is_at(parser, "{");
    if (!is_array && !is_at(parser, "(")) fail_expecting(parser, "an expression");
    nest(parser);
    Token opening = advance(parser);
    node = is_array ? new_node(NODE_ARRAY, opening) : parse_expression(parser);
    if (is_array) parse_statements(parser, node, "}");
    close_nest(parser, opening, is_array ? "}" : ")", is_array ? "'.' or " : "");
    return node;
}

static Node *start_send(Parser *parser, Node *receiver) {
    checked_name(parser->token);
    return with_child(new_node(NODE_SEND, advance(parser)), receiver);
}

static Node *parse_unary_messages(Parser *parser, Node *receiver) {
    while (parser->token.kind == TOKEN_NAME) receiver = start_send(parser, receiver);
    return receiver;
}

static Node *parse_binary_messages(Parser *parser, Node *receiver) {
    receiver = parse_unary_messages(parser, receiver);
    while (parser->token.kind == TOKEN_OPERATOR) {
        receiver = start_send(parser, receiver);
        receiver->text = selector_for_operator(receiver->text);
        with_child(receiver, parse_unary_messages(parser, parse_primary(parser)));
    }
    return receiver;
}

static Node *parse_messages(Parser *parser, Node *receiver) {
    receiver = parse_binary_messages(parser, receiver);
    if (parser->token.kind != TOKEN_KEYWORD) return receiver;
    Node *send = start_send(parser, receiver);
    for (;;) {
        with_child(send, parse_binary_messages(parser, parse_primary(parser)));
        if (parser->token.kind != TOKEN_KEYWORD) return send;
        if (send->children.count > MOST_ARGUMENTS)
            fail_at(parser->token.place, "a message has at most %d arguments", MOST_ARGUMENTS);
        send->text = text_format("%s%s", send->text, checked_name(advance(parser)));
    }
}

static Node *parse_cascade(Parser *parser, Node *first) {
    Node *receiver = child(first, 0), *cascade = new_node(NODE_CASCADE, parser->token);
    cascade->variable = NEW(Variable, .kind = VARIABLE_FIXED);
    Node leaf = {.kind = NODE_VARIABLE, .place = receiver->place, .variable = cascade->variable};
    // These two are no values, so each message gets the name itself.
    if (receiver->kind == NODE_NAME &&
        (text_equals(receiver->text, "super") || text_equals(receiver->text, "C"))) {
        leaf = *receiver;
        receiver->kind = NODE_NIL;
    }
    first->children.items[0] = memcpy(NEW(Node, 0), &leaf, sizeof leaf);
    with_child(with_child(cascade, receiver), first);
    while (accept(parser, ";")) {
        Node *start = memcpy(NEW(Node, 0), &leaf, sizeof leaf),
             *send = parse_messages(parser, start);
        if (send == start) fail_expecting(parser, "a message after ';'");
        with_child(cascade, send);
    }
    return cascade;
}

static Node *parse_expression(Parser *parser) {
    Node *primary = parse_primary(parser);
    if (is_at(parser, ":=")) {
        if (primary->kind != NODE_NAME)
            fail_at(parser->token.place, "only a variable can be assigned");
        nest(parser);
        Node *assignment = with_child(new_node(NODE_ASSIGNMENT, advance(parser)), primary);
        with_child(assignment, parse_expression(parser));
        parser->depth--;
        return assignment;
    }
    Node *node = parse_messages(parser, primary);
    if (is_at(parser, ":="))
        fail_at(parser->token.place, "only a variable can be assigned; is a '.' missing?");
    if (!is_at(parser, ";")) return node;
    if (node == primary) fail_at(parser->token.place, "a cascade needs a message before its ';'");
    return parse_cascade(parser, node);
}
