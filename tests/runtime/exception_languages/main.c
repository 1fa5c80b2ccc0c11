#include "languages.h"

int main(void) { check_every_ordering(); }
