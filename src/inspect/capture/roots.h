// Dividing a frozen copy's memory into the runtime's own, malloc's blocks, and roots.
#pragma once

#include "inspect/capture/draft.h"
#include "inspect/freeze/freeze.h"
#include "objects/side.h"

typedef struct {
    Extent words;
    Strength strength;
    const Side *side; // Instead of words: the associations of an object that is no node.
} Piece;

typedef struct {
    NodeKind kind;
    Name name;
    uintptr_t address;
    size_t first_piece, end_piece; // In `root_pieces`.
} Root;

INTERNAL Array root_pieces;

// Adds the roots to the draft, as its first nodes. Gives the extents of malloc's blocks, without
// those that are the runtime's own.
Array roots_find(const Freeze *freeze);
const Root *root_of(Node node);
