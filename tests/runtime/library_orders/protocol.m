#include "shared.h"

Protocol *titled_protocol(void) { return @protocol(Titled); }
