// Boehm's interface goes by both names.
#include "../gc.h"
