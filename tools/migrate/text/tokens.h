// Finds the exact bytes of tokens. Clang's own ranges are inexact in and around macros.
#ifndef AUTUMN_MIGRATE_TOKENS_H
#define AUTUMN_MIGRATE_TOKENS_H

#include "migrate/text/source.h"

// The first token at or after the offset. It is empty at the end of the file.
Span token_at(const Source *source, unsigned offset);
bool token_is(const Source *source, Span token, const char *text);
bool token_is_one_of(const Source *source, Span token, const char *const *choices);

// The first such token in the span, or an empty one at offset 0.
Span token_find(Place place, const char *text);

// From the offset up to the last token before a closing bracket, or one of `stops`, at that depth.
Span tokens_until(const Source *source, unsigned offset, const char *stops);

// The token that closes the bracket which is at the offset.
Span token_closing(const Source *source, unsigned offset);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
