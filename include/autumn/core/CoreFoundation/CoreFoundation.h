// Core Foundation's ownership rules, and its strings, arrays and dictionaries, for C as well.
#include <CoreFoundation/CFArray.h>
#include <CoreFoundation/CFBase.h>
#include <CoreFoundation/CFDictionary.h>
#include <CoreFoundation/CFString.h>
