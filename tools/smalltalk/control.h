// Conditions, loops and tests, which become C's own where their blocks are literal.
#ifndef AUTUMN_SMALLTALK_CONTROL_H
#define AUTUMN_SMALLTALK_CONTROL_H

#include "smalltalk/output.h"

// Marks the send and its blocks if they can be in line. Says whether it is then a loop.
bool choose_blocks_in_line(Node *send);

Operand translate_control(const Node *send, Use use);

#endif
