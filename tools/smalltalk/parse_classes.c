// Files, classes and the heads of methods.
#include "smalltalk/parser.h"
#include "smalltalk/selectors.h"

static void parse_keywords(Parser *parser, Method *method, Variables *parameters) {
    method->selector = "";
    while (parser->token.kind == TOKEN_KEYWORD) {
        if (parameters->count == MOST_ARGUMENTS)
            fail_at(parser->token.place, "a method has at most %d parameters", MOST_ARGUMENTS);
        method->selector = text_format("%s%s", method->selector, checked_name(advance(parser)));
        ADD(*parameters, parse_variable(parser, VARIABLE_FIXED, "the name of a parameter"));
    }
}

// A + always marks a class method, so that operator is defined as plus:.
static Method *parse_method(Parser *parser) {
    Method *method = NEW(Method, .is_on_class = accept(parser, "+"));
    method->place = parser->token.place;
    Variables parameters = {0};
    switch (parser->token.kind) {
    case TOKEN_NAME: method->selector = checked_name(advance(parser)); break;
    case TOKEN_KEYWORD: parse_keywords(parser, method, &parameters); break;
    case TOKEN_OPERATOR:
        method->selector = selector_for_operator(advance(parser).text);
        ADD(parameters, parse_variable(parser, VARIABLE_FIXED, "the name of a parameter"));
        break;
    default: fail_expecting(parser, "a method, or the ']' that ends the class");
    }
    method->body = parse_block(parser, false);
    method->body->parameters = parameters;
    return method;
}

// A bar may also start the method for that operator.
static bool is_at_variables(const Parser *parser) {
    Parser ahead = *parser;
    return accept(&ahead, "|") && (advance(&ahead).kind != TOKEN_NAME || !is_at(&ahead, "["));
}

static void parse_variables(Parser *parser, Definition *definition) {
    for (advance(parser); !accept(parser, "|");) {
        VariableKind kind = accept(parser, "+") ? VARIABLE_CLASS : VARIABLE_INSTANCE;
        ADD(definition->variables, parse_variable(parser, kind, "the name of a variable, or '|'"));
    }
}

static Token parse_class_name(Parser *parser, const char *wanted) {
    const Token *token = &parser->token;
    if (token->kind != TOKEN_NAME || token->text[0] < 'A' || token->text[0] > 'Z')
        fail_expecting(parser, wanted);
    checked_name(*token);
    return advance(parser);
}

static Definition *parse_definition(Parser *parser) {
    static const char FORMS[] = "'SUPERCLASS subclass: NAME [' or 'CLASS extend ['";
    Token first = parse_class_name(parser, FORMS);
    Definition *definition = NEW(Definition, .place = first.place, .name = first.text);
    if (!accept(parser, "extend")) {
        expect(parser, "subclass:", FORMS);
        Token name = parse_class_name(parser, "the name of the class, which starts with a capital");
        *definition = (Definition){name.place, first.place, name.text, first.text, {0}, {0}, NULL};
    }
    expect(parser, "[", "'['");
    while (!accept(parser, "]")) {
        if (is_at_variables(parser))
            parse_variables(parser, definition);
        else
            ADD(definition->methods, parse_method(parser));
    }
    return definition;
}

static Node *parse_import(Parser *parser) {
    static const char FORM[] = "<import: 'HEADER'>";
    expect(parser, "import:", FORM);
    if (parser->token.kind != TOKEN_STRING) fail_expecting(parser, FORM);
    Node *header = parse_literal(parser);
    if (!*header->text || strpbrk(header->text, "\"\r\n\\"))
        fail_at(header->place, "C cannot include a file of this name");
    expect(parser, ">", "'>'");
    return header;
}

File *parse_file(const Source *source) {
    File *file = NEW(File, .source = source);
    Parser parser = {.next = {source, source->text, 1}};
    for (advance(&parser); parser.token.kind != TOKEN_END;) {
        if (accept(&parser, "<"))
            ADD(file->imports, parse_import(&parser));
        else if (!accept(&parser, "."))
            ADD(file->definitions, parse_definition(&parser));
    }
    return file;
}
