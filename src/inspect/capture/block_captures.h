// Which of a block's captures it owns. Under this ABI only its dispose helper knows, so a frozen
// copy runs that on a stand-in, whose captures are all decoys, and sees which of them are released.
#pragma once

#include "inspect/capture/layouts.h"
#include "objects/blocks.h"

void captures_describe(const Block *block, Layout *layout);
