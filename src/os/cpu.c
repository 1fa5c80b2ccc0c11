#include "os/cpu.h"

#include <unwind.h>

// For the frame of cpu_call_catching. The call then seems to return the exception.
__attribute__((used)) _Unwind_Reason_Code cpu_catch_all(int version, _Unwind_Action actions,
                                                        uint64_t kind,
                                                        struct _Unwind_Exception *exception,
                                                        struct _Unwind_Context *context) {
    (void)version, (void)kind;
    if (actions & _UA_SEARCH_PHASE) return _URC_HANDLER_FOUND;
    if (!(actions & _UA_HANDLER_FRAME)) return _URC_CONTINUE_UNWIND;
    _Unwind_SetGR(context, __builtin_eh_return_data_regno(0), (uintptr_t)exception);
    return _URC_INSTALL_CONTEXT;
}
