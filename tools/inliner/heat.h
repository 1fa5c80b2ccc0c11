// Guesses where a fast path would pay.
#ifndef AUTUMN_INLINER_HEAT_H
#define AUTUMN_INLINER_HEAT_H

#include "inliner/sites.h"

#include <math.h>

// The heat of a site that the budget does not apply to.
#define ALWAYS ((double)INFINITY)
// That of a site that gets nothing in line, however much of the budget is left.
#define LUKEWARM 0.0

bool may_gain_fast_paths(Value function);
void find_warm_sites(Sites *sites, Value function);

#endif
