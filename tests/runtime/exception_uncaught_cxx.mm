// In Objective-C++ too, an object that nothing catches goes to the handler and is reported.
#include "support/uncaught.h"

int main() { check_uncaught(); }
