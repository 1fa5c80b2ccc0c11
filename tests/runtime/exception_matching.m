// The first @catch for the object's class, a superclass, id or anything gets it. No C++ library is
// needed for that.
#include "check.h"
#include "support/failures.h"
#include <dlfcn.h>

typedef enum { NOT_CAUGHT, AS_TIMEOUT, AS_FAILURE, AS_ID } Handler;

static Handler handler_for(id object) {
    @try {
        @throw object;
    } @catch (Timeout *caught) {
        return caught == object ? AS_TIMEOUT : NOT_CAUGHT;
    } @catch (Failure *caught) {
        return caught == object ? AS_FAILURE : NOT_CAUGHT;
    } @catch (id caught) {
        return caught == object ? AS_ID : NOT_CAUGHT;
    }
}

int main(void) {
    CHECK(!dlsym(RTLD_DEFAULT, "__cxa_throw"));
    CHECK(handler_for([Timeout new]) == AS_TIMEOUT && handler_for([Failure new]) == AS_FAILURE);
    CHECK(handler_for([NSObject new]) == AS_ID && handler_for([Timeout class]) == AS_ID);
    CHECK(handler_for(nil) == AS_ID);

    Class made = objc_allocateClassPair([Timeout class], "Made", 0);
    objc_registerClassPair(made);
    CHECK(handler_for([made new]) == AS_TIMEOUT);
    CHECK(objc_registerSmallObjectClass_np([Failure class], 1) && handler_for((id)9) == AS_FAILURE);

    bool was_caught = false;
    @try {
        @try {
            throw_new([Failure class]);
        } @catch (Timeout *wrong) {
            CHECK(false);
        }
    } @catch (...) {
        was_caught = true;
    }
    CHECK(was_caught);
}
