// The functions behind synthesised property accessors.
#pragma once

#include "objects/local.h"

// Sends -copy, except to a block, which may have no root class to answer it.
id copy_of(id value);

INTERNAL Stripes struct_locks;
