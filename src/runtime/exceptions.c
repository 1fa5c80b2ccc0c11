// Throwing and catching in Objective-C frames. Objective-C++ frames are in cxx.c.
#include "runtime/exceptions.h"

#include "os/own_memory.h"
#include "runtime/callbacks.h"
#include "runtime/cxx.h"
#include "runtime/dispatch.h"
#include "runtime/lsda.h"

#include <objc/hooks.h>
#include <objc/objc-exception.h>
#include <stdlib.h>
#include <string.h>

// "AUTMOBJC". Used only in a process without a C++ library.
#define OWN_CLASS UINT64_C(0x4155544D4F424A43)

typedef struct {
    Unwinding unwinding;
    id object;
    bool is_retained;
    FrameAction handler; // What the search found, for when the unwinder comes back to that frame.
} OwnException;

// A running @catch or @finally.
typedef struct Catch {
    Unwinding *exception; // NULL once something else has to free it.
    bool is_cxx, is_object;
    id value; // What the handler was given.
    struct Catch *outer;
} Catch;

static _Thread_local Catch *innermost_catch;
static _Thread_local Catch outermost_catch; // The others are allocated.
// From the personality routine to objc_begin_catch: the handler asked for a box of this class.
static _Thread_local Class box_wanted;
static Class last_box_class;
// Nothing else points to an exception that is not caught, so a leak check would report it.
static _Thread_local const void *volatile newest_own;

void (*_objc_unexpected_exception)(id exception);
Class (*_objc_class_for_boxing_foreign_exception)(int64_t exceptionClass);

objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler handler) {
    return exchange(&_objc_unexpected_exception, handler);
}

static bool carried_object(const Unwinding *exception, id *object) {
    if (exception->exception_class != OWN_CLASS)
        return cxx_owns(exception) && cxx_carried_object(exception, object);
    *object = ((const OwnException *)exception)->object;
    return true;
}

static void free_own_exception(_Unwind_Reason_Code reason, Unwinding *exception) {
    (void)reason;
    OwnException own = *(OwnException *)exception;
    newest_own = NULL;
    free(exception);
    if (own.is_retained) runtime_callbacks.release(own.object);
}

static Unwinding *make_own_exception(id object) {
    OwnException *own = must_allocate(sizeof *own);
    newest_own = own;
    own->unwinding.exception_class = OWN_CLASS;
    own->unwinding.exception_cleanup = free_own_exception;
    own->object = object;
    own->is_retained = runtime_callbacks.retain_if_counted(object);
    return &own->unwinding;
}

static _Noreturn void rethrow_foreign(Catch *catch) {
    if (catch->is_cxx) cxx_rethrow();
    Unwinding *exception = catch->exception;
    catch->exception = NULL;
    _Unwind_Resume_or_Rethrow(exception);
    fatal("uncaught exception of another language");
}

// `@throw;` passes back what the handler was given, which need not be an object.
static void rethrow_if_foreign(id value) {
    Catch *catch = innermost_catch;
    if (catch && catch->exception && !catch->is_object && catch->value == value)
        rethrow_foreign(catch);
}

static void rethrow_if_boxed(id value) {
    Class box_class = load_relaxed(&last_box_class);
    if (!box_class || object_getClass(value) != box_class || !RESPONDS(value, "rethrow")) return;
    cxx_adjust_uncaught_count(1);
    SEND(void, value, "rethrow");
    cxx_adjust_uncaught_count(-1);
}

SLOW_PATH static Unwinding *make_exception(id *object) {
    rethrow_if_foreign(*object);
    *object = cxx_object_to_rethrow(*object);
    rethrow_if_boxed(*object);
    Unwinding *exception = cxx_make_exception(*object);
    return exception ? exception : make_own_exception(*object);
}

SLOW_PATH static _Noreturn void fail_uncaught(id object) {
    objc_uncaught_exception_handler handler = load_acquire(&_objc_unexpected_exception);
    if (handler) handler(object);
    const char *text = object && RESPONDS(object, "_uncaughtText")
                           ? SEND(const char *, object, "_uncaughtText")
                           : NULL;
    fatal("uncaught exception of class %s at %p%s%s", object_getClassName(object), (void *)object,
          text ? ": " : "", text ? text : "");
}

// The unwinder interprets this frame's description twice, so the frame saves no register.
void objc_exception_throw(id object) {
    _Unwind_RaiseException(make_exception(&object));
    fail_uncaught(object);
}

// Ends a @finally. An object is thrown afresh, so that the uncaught handler can still hear of it.
OBJC_PUBLIC _Noreturn void objc_exception_rethrow(Unwinding *exception);
void objc_exception_rethrow(Unwinding *exception) {
    id object;
    if (carried_object(exception, &object)) objc_exception_throw(object);
    rethrow_foreign(innermost_catch);
}

static id box(Unwinding *exception, Class box_class) {
    store_relaxed(&last_box_class, box_class);
    if (cxx_owns(exception)) cxx_adjust_uncaught_count(-1);
    return SEND_WITH(id, box_class, "exceptionWithForeignException:", exception);
}

OBJC_PUBLIC id objc_begin_catch(Unwinding *exception);
id objc_begin_catch(Unwinding *exception) {
    Class box_class = box_wanted;
    box_wanted = Nil;
    Catch caught = {.value = (id)(exception + 1), .outer = innermost_catch};
    if (box_class) {
        caught.value = box(exception, box_class);
    } else {
        caught.exception = exception;
        caught.is_object = carried_object(exception, &caught.value);
        caught.is_cxx = cxx_owns(exception);
        if (caught.is_cxx) cxx_begin_catch(exception);
    }
    innermost_catch = caught.outer ? must_resize(NULL, sizeof caught) : &outermost_catch;
    *innermost_catch = caught;
    return caught.value;
}

OBJC_PUBLIC void objc_end_catch(void);
void objc_end_catch(void) {
    Catch caught = *innermost_catch;
    if (caught.outer)
        free(innermost_catch);
    else
        outermost_catch = (Catch){0}; // The collector takes thread-locals for roots.
    innermost_catch = caught.outer;
    if (caught.is_cxx)
        cxx_end_catch();
    else if (caught.exception)
        _Unwind_DeleteException(caught.exception);
}

void exceptions_discard(void *exception) {
    objc_begin_catch(exception);
    objc_end_catch();
}

void exceptions_forget(id object) {
    for (const Catch *catch = innermost_catch; catch; catch = catch->outer)
        if (catch->is_object && catch->value == object && !catch->is_cxx)
            ((OwnException *)catch->exception)->is_retained = false;
    cxx_forget(object);
}

typedef struct {
    bool is_object;
    Class cls; // The object's class, or that of the box for another language's exception.
} Thrown;

static bool handler_matches(const char *type_name, const void *context) {
    const Thrown *thrown = context;
    if (!type_name) return true;
    if (!thrown->is_object) return thrown->cls && strcmp(thrown->cls->name, type_name) == 0;
    return strcmp(type_name, "@id") == 0 || class_descends_from_name(thrown->cls, type_name);
}

static Thrown describe(const Unwinding *exception, _Unwind_Action actions) {
    id object;
    if (carried_object(exception, &object)) return (Thrown){true, object_getClass(object)};
    if (actions & _UA_FORCE_UNWIND || !_objc_class_for_boxing_foreign_exception)
        return (Thrown){false, Nil};
    return (Thrown){false,
                    _objc_class_for_boxing_foreign_exception((int64_t)exception->exception_class)};
}

OBJC_PUBLIC Personality __gnustep_objc_personality_v0;
_Unwind_Reason_Code __gnustep_objc_personality_v0(int version, _Unwind_Action actions,
                                                  uint64_t kind, Unwinding *exception,
                                                  struct _Unwind_Context *context) {
    (void)kind;
    if (version != 1) return _URC_FATAL_PHASE1_ERROR;
    OwnException *own = exception->exception_class == OWN_CLASS ? (OwnException *)exception : NULL;
    Thrown thrown = describe(exception, actions);
    FrameAction action = own && actions & _UA_HANDLER_FRAME
                             ? own->handler
                             : lsda_find_action(context, handler_matches, &thrown);
    if (actions & _UA_SEARCH_PHASE) {
        if (own) own->handler = action;
        return action.handler ? _URC_HANDLER_FOUND : _URC_CONTINUE_UNWIND;
    }
    if (!action.landing_pad || !(action.handler || action.has_cleanup)) return _URC_CONTINUE_UNWIND;
    if (action.handler) box_wanted = action.type_name && !thrown.is_object ? thrown.cls : Nil;
    _Unwind_SetGR(context, __builtin_eh_return_data_regno(0), (uintptr_t)exception);
    _Unwind_SetGR(context, __builtin_eh_return_data_regno(1), action.handler);
    _Unwind_SetIP(context, action.landing_pad);
    return _URC_INSTALL_CONTEXT;
}

// Images of the older ABIs refer to this. They must get as far as __objc_exec_class, which says
// what is wrong with them. Their handlers take the object itself, and never run here.
OBJC_PUBLIC Personality __gnu_objc_personality_v0
    __attribute__((alias("__gnustep_objc_personality_v0")));
