// The tree that this tool belongs to: a build folder or an installation, wherever it was moved.
#ifndef AUTUMN_TOOLS_TREE_H
#define AUTUMN_TOOLS_TREE_H

// The folder that holds bin, lib and include.
const char *tree_prefix(void);

// The absolute form of a path such as "lib/libobjc.so".
char *tree_path(const char *relative);

#endif
