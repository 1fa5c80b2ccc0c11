// An exception that nothing catches goes to the handler, also after a @finally, and then stops the
// program with a line that names its class.
#include "support/uncaught.h"

int main(void) { check_uncaught(); }
