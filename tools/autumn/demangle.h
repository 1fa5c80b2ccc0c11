// From the name of a symbol to the name in the source.
#ifndef AUTUMN_TOOLS_DEMANGLE_H
#define AUTUMN_TOOLS_DEMANGLE_H

// For C++, for methods, and for a method's static variables. Any other name comes back as it is.
const char *demangle(const char *symbol);

#endif
