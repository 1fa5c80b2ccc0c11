// The calls that have a fast path, and how each kind is given it.
#ifndef AUTUMN_INLINER_SITES_H
#define AUTUMN_INLINER_SITES_H

#include "inliner/sends.h"

typedef enum {
    SITE_CALL,   // The fast path stands in for the callee.
    SITE_RETURN, // The same, and it notes where the caller returns to.
    SITE_SEND,   // It finds the callee.
    SITE_SUPER,  // It stands in for the lookup, and takes the struct in parts.
    SITE_CLAIM,  // Some other call, whose result is retained.
} SiteKind;

// What a site is to call. The first three are functions of src/objects/inlined.c.
typedef struct {
    Value expect, path, claim; // Any may be NULL.
    bool is_spelt_out;
    const Guesses *guesses;
} Route;

typedef struct {
    double heat;
    bool repeats; // In a loop, or by recursion.
} Warmth;

typedef struct {
    SiteKind kind;
    Value call;
    Route in_line, apart; // The second is hardly larger than the call. Only sends have it.
    unsigned bytes;       // Of the first.
    unsigned order;
    Warmth warmth;
} Site;

// Starts as all zeros but for the mode.
typedef struct {
    const char *mode;
    Site *items;
    unsigned count, capacity;
    Table methods;
    Table paths; // By their names without the mode.
} Sites;

void sites_add_block(Sites *sites, Block block, Warmth warmth);
void sites_free(Sites *sites);
void rewrite_site(const Site *site, Route route);

// Of its machine code.
unsigned estimate_bytes(Value function);

#endif
