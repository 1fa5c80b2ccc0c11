#include "ir/embed.inc"

embed embedded_barriers, INLINED_PATH
embed embedded_tsan_barriers, INLINED_PATH_TSAN
embed embedded_known_functions, KNOWN_PATH
