// Another language's exception is caught as an object only by a @catch of exactly the class that
// the hook names. Otherwise it passes, and is deleted by the @catch (...) that ends it.
#include "events.h"
#import <Foundation/Foundation.h>
#include <objc/hooks.h>
#include <unwind.h>

static const int64_t LANGUAGE = 0x544553544c414e47; // "TESTLANG"
static struct _Unwind_Exception foreign;

@interface Box : NSObject {
  @public
    struct _Unwind_Exception *contents;
}
@end
@implementation Box
+ (id)exceptionWithForeignException:(struct _Unwind_Exception *)exception {
    note("box");
    Box *box = [self new];
    box->contents = exception;
    return box;
}
@end

static Class class_for_boxing(int64_t language) { return language == LANGUAGE ? [Box class] : Nil; }

static void delete_foreign(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
    note("deleted");
}

static void raise_foreign(void) {
    foreign = (struct _Unwind_Exception){.exception_class = LANGUAGE,
                                         .exception_cleanup = delete_foreign};
    @try {
        _Unwind_RaiseException(&foreign);
    } @catch (NSObject *superclass) {
        note("superclass");
    } @finally {
        note("finally");
    }
}

static void catch_foreign(void) {
    @try {
        raise_foreign();
    } @catch (Box *box) {
        CHECK([box class] == [Box class] && box->contents == &foreign);
        note("boxed");
    } @catch (...) {
        note("anything");
    }
}

int main(void) {
    catch_foreign();
    CHECK(events_were("finally anything deleted"));
    _objc_class_for_boxing_foreign_exception = class_for_boxing;
    // The box owns what it holds.
    catch_foreign();
    CHECK(events_were("finally box boxed"));
}
