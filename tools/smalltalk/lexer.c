#include "smalltalk/lexer.h"

#include "common/fail.h"
#include "common/text.h"
#include "smalltalk/selectors.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { LARGEST_RADIX = 36, LARGEST_EXPONENT = 10000 };
static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

static bool is_decimal(char letter) { return letter >= '0' && letter <= '9'; }

static bool starts_name(char letter) { return isalpha((unsigned char)letter) || letter == '_'; }

static const char *skip_name(const char *at) {
    while (starts_name(*at) || is_decimal(*at)) at++;
    return at;
}

static const char *skip_decimals(const char *at) {
    while (is_decimal(*at)) at++;
    return at;
}

static int length_of_character(const char *at) {
    return (int)utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &(utf8proc_int32_t){0});
}

// Gives the text that it has passed.
static char *move_to(Place *next, const char *end) {
    char *text = allocated(strndup(next->at, (size_t)(end - next->at)));
    for (; next->at < end; next->at++) next->line += *next->at == '\n';
    return text;
}

static void skip_blanks_and_comments(Place *next) {
    for (;;) {
        const char *end = next->at + strspn(next->at, " \t\r\n\f");
        for (; next->at < end; next->at++) next->line += *next->at == '\n';
        if (*end != '"') return;
        end = strchr(end + 1, '"');
        if (!end) fail_at(*next, "this comment has no end");
        free(move_to(next, end + 1));
    }
}

// A quote is written twice. A line ends in LF, however the file was saved.
static const char *read_quoted(Place *next) {
    const char *end = next->at;
    do {
        end = strchr(end + 1, '\'');
        if (!end) fail_at(*next, "this string has no end");
    } while (*++end == '\'');
    char *text = move_to(next, end), *to = text;
    for (const char *from = text + 1; from[1]; from++) {
        if (from[0] == '\'' || (from[0] == '\r' && from[1] == '\n')) from++;
        *to++ = *from;
    }
    *to = '\0';
    return text;
}

// A minus before a digit belongs to the number, as in 3*-4.
static const char *read_operator(Place *next) {
    const char *end = next->at + 1;
    while (*next->at != '|' && *end != '|' && is_operator_letter(*end) &&
           !(*end == '-' && is_decimal(end[1])))
        end++;
    return move_to(next, end);
}

static void read_with_radix(Place *next, Token *token) {
    long radix = strtol(next->at, NULL, 10);
    if (radix < 2 || radix > LARGEST_RADIX)
        fail_at(*next, "a radix is from 2 to %d", LARGEST_RADIX);
    next->at = skip_decimals(next->at) + 1;
    Place start = *next;
    token->radix = (int)radix;
    token->text = move_to(next, skip_name(next->at));
    const char *digit = token->text;
    while (*digit && memchr(DIGITS, toupper((unsigned char)*digit), (size_t)radix)) digit++;
    start.at += digit - token->text;
    if (*digit || digit == token->text) fail_at(start, "expected a digit in radix %ld", radix);
    if (next->at[0] == '.' && is_decimal(next->at[1]))
        fail_at(*next, "a number with a radix can have no fraction");
}

static void read_number(Place *next, Token *token) {
    const char *whole_end = skip_decimals(next->at), *end = whole_end;
    token->kind = TOKEN_INTEGER;
    token->radix = 10;
    if (*end == 'r') return read_with_radix(next, token);
    if (end[0] == '.' && is_decimal(end[1])) end = skip_decimals(end + 1);
    bool is_whole = end == whole_end;
    long exponent = 0;
    if (end[0] == 'e' && is_decimal(end[1 + (end[1] == '-')]))
        exponent = strtol(end + 1, (char **)&end, 10);
    if (starts_name(*end))
        fail_at((Place){next->source, end, next->line}, "expected a space after the number");
    token->text = move_to(next, end);
    if (!is_whole || exponent < 0) {
        token->kind = TOKEN_REAL;
    } else if (exponent > LARGEST_EXPONENT) {
        fail_at(token->place, "an exponent is at most %d", LARGEST_EXPONENT);
    } else {
        token->text = text_format("%.*s%.*d", (int)(whole_end - token->place.at), token->text,
                                  (int)exponent, 0);
    }
}

static void read_after_hash(Place *next, Token *token) {
    const char *end = ++next->at;
    token->kind = TOKEN_SYMBOL;
    if (*end == '(') {
        next->at++;
        *token = (Token){TOKEN_MARK, token->place, "#(", 0};
    } else if (*end == '\'') {
        token->text = read_quoted(next);
    } else if (is_operator_letter(*end)) {
        token->text = selector_for_operator(read_operator(next));
    } else if (starts_name(*end)) {
        while (*(end = skip_name(end)) == ':') end++;
        token->text = move_to(next, end);
    } else {
        fail_at(token->place, "expected a name, a string or ( after #");
    }
}

static void read_name(Place *next, Token *token) {
    const char *end = skip_name(next->at);
    bool is_keyword = end[0] == ':' && end[1] != '=';
    token->kind = is_keyword ? TOKEN_KEYWORD : TOKEN_NAME;
    token->text = move_to(next, end + is_keyword);
}

static void read_character(Place *next, Token *token) {
    next->at += text_after(next->at, "$\r\n") ? 2 : 1;
    if (!*next->at) fail_at(token->place, "expected a character after $");
    token->kind = TOKEN_CHARACTER;
    token->text = move_to(next, next->at + length_of_character(next->at));
}

static _Noreturn void refuse_character(Place place) {
    utf8proc_int32_t code;
    utf8proc_iterate((const utf8proc_uint8_t *)place.at, -1, &code);
    if (code >= 0x80)
        fail_at(place,
                "U+%04X is not ASCII, and can stand only in a string, a character or a comment",
                code);
    fail_at(place, "the character U+%04X has no meaning here", code);
}

Token token_read(Place *next) {
    skip_blanks_and_comments(next);
    Token token = {TOKEN_END, *next, "", 0};
    char first = *next->at;
    if (!first) return token;
    if (starts_name(first)) {
        read_name(next, &token);
    } else if (is_decimal(first)) {
        read_number(next, &token);
    } else if (first == '#') {
        read_after_hash(next, &token);
    } else if (first == '$') {
        read_character(next, &token);
    } else if (first == '\'') {
        token.kind = TOKEN_STRING;
        token.text = read_quoted(next);
    } else if (is_operator_letter(first)) {
        token.kind = TOKEN_OPERATOR;
        token.text = read_operator(next);
    } else if (strchr("^:.;()[]{}", first)) {
        token.kind = TOKEN_MARK;
        token.text = move_to(next, next->at + (text_after(next->at, ":=") ? 2 : 1));
    } else {
        refuse_character(*next);
    }
    return token;
}
