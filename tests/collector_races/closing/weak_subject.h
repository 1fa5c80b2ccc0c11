// An object that only a weak reference leads to.
#pragma once

#include "../support/cycles.h"

#import <Foundation/Foundation.h>

static _Atomic int finalized;

@interface Subject : NSObject
@end

@implementation Subject
- (void)finalize {
    finalized++;
    [super finalize];
}
@end

static __weak id weak;

static void make_subject(void) { weak = [Subject new]; }
