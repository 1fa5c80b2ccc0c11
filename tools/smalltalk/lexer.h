// The words of Smalltalk.
#ifndef AUTUMN_SMALLTALK_LEXER_H
#define AUTUMN_SMALLTALK_LEXER_H

#include "smalltalk/source.h"

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_KEYWORD,  // With its colon.
    TOKEN_OPERATOR, // A bar is always one by itself.
    TOKEN_MARK,     // One of := ^ : . ; ( ) [ ] { } #(
    TOKEN_INTEGER,  // The text is its digits.
    TOKEN_REAL,
    TOKEN_STRING, // The text of these three is their value.
    TOKEN_CHARACTER,
    TOKEN_SYMBOL,
} TokenKind;

typedef struct {
    TokenKind kind;
    Place place;
    const char *text;
    int radix;
} Token;

// Reads the token at the place, and moves that on.
Token token_read(Place *next);

#endif
