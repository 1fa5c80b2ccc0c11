#include "ir/embed.inc"

embed embedded_fast_paths, INLINED_PATH
