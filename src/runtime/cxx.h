// The process's C++ library, if it has one. The runtime links none, and works with libstdc++ and
// libc++abi through the Itanium C++ ABI.
//
// While there is one, Objective-C objects are thrown as C++ exceptions. Everything that C++ can do
// with an exception then works with them, with no conversion on the way.
#pragma once

#include "runtime/abi.h"

#include <unwind.h>

typedef struct _Unwind_Exception Unwinding;
typedef _Unwind_Reason_Code Personality(int version, _Unwind_Action actions, uint64_t kind,
                                        Unwinding *exception, struct _Unwind_Context *context);

// Looks for a C++ library among the dependencies of a dlopen handle.
void cxx_look_in(void *handle);

// An exception that carries `object` and is ready to raise, or NULL without a C++ library.
Unwinding *cxx_make_exception(id object);

// Whether the exception belongs to the C++ library. The next two apply only if it does.
bool cxx_owns(const Unwinding *exception);
bool cxx_carried_object(const Unwinding *exception, id *object);
void cxx_begin_catch(Unwinding *exception);
void cxx_end_catch(void);
_Noreturn void cxx_rethrow(void);

// For an exception that is caught, or thrown again, without the C++ library seeing it.
void cxx_adjust_uncaught_count(int change);
// In Objective-C++, `@throw;` under `@catch (...)` passes the address of the caught value. This
// gives the object at that address, or rethrows what is no object. Other values pass through.
id cxx_object_to_rethrow(id value);

// The exceptions that this thread has caught no longer carry `object`.
void cxx_forget(id object);
