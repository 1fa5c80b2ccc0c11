#pragma once

#import <Foundation/Foundation.h>

@interface Subject : NSObject
- (int)answer;
@end
