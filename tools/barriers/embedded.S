#include "ir/embed.inc"

embed embedded_barriers, INLINED_PATH
embed embedded_known_functions, KNOWN_PATH
