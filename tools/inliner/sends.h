// Spells a send out as a choice: no call for nil, and a direct one for a method of this module.
//
// Some processors, and others under the mitigations of a virtual machine, mispredict nearly every
// call through a pointer whose target varies. They predict comparisons well. A direct call also
// lets a trivial method be put in line.
#ifndef AUTUMN_INLINER_SENDS_H
#define AUTUMN_INLINER_SENDS_H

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
// For a send that passes everything in registers.
bool can_spell_out(Value send);
// NULL unless guessing may pay.
const Guesses *guesses_for(const Table *methods, Value send);
// `lookup` takes a receiver that is not nil.
void spell_out(Value send, Value lookup, const Guesses *guesses_or_null);

#endif
