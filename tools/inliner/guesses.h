// A selector that several classes of one module implement probably reaches several from one site.
// Some processors, and others under the mitigations of a virtual machine, then mispredict nearly
// every call through the pointer. Comparing it with each method makes the call a direct one,
// and lets a trivial method be put in line.
#ifndef AUTUMN_INLINER_GUESSES_H
#define AUTUMN_INLINER_GUESSES_H

#include "ir/ir.h"
#include "ir/table.h"

enum { MOST_GUESSES = 8 };

typedef struct {
    unsigned count; // Those past the most are counted, and not listed.
    Value methods[MOST_GUESSES];
} Guesses;

// Such a method probably walks a structure. Any function may be asked about.
bool sends_own_selector(Value method);

// Fills a table with the module's instance methods, by the name of their selector.
void index_methods(Table *methods);
// NULL unless guessing may pay.
const Guesses *guesses_for(const Table *methods, Value send);
// For a call through what a lookup gave. Returns the call that replaces it.
Value add_guesses(Value call, const Guesses *guesses);

#endif
