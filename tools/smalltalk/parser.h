// What the two halves of the parser share. It stops at the first error.
#ifndef AUTUMN_SMALLTALK_PARSER_H
#define AUTUMN_SMALLTALK_PARSER_H

#include "common/text.h"
#include "smalltalk/lexer.h"
#include "smalltalk/tree.h"

typedef struct {
    Token token;
    Place next;
    unsigned depth;
} Parser;

static inline Token advance(Parser *parser) {
    Token token = parser->token;
    parser->token = token_read(&parser->next);
    return token;
}

// For a mark, an operator, a name or a keyword.
static inline bool is_at(const Parser *parser, const char *text) {
    return parser->token.kind <= TOKEN_MARK && text_equals(parser->token.text, text);
}

static inline bool accept(Parser *parser, const char *text) {
    return is_at(parser, text) && (advance(parser), true);
}

// `wanted` completes "expected ...".
_Noreturn void fail_expecting(const Parser *parser, const char *wanted);
void expect(Parser *parser, const char *text, const char *wanted);
Variable *parse_variable(Parser *parser, VariableKind kind, const char *wanted);
// Refuses what C keeps for itself.
const char *checked_name(Token token);

Node *parse_literal(Parser *parser);
// From the opening bracket to the closing one.
Node *parse_block(Parser *parser, bool takes_parameters);

#endif
