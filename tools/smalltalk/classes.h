// Translating a whole file.
#ifndef AUTUMN_SMALLTALK_CLASSES_H
#define AUTUMN_SMALLTALK_CLASSES_H

#include "smalltalk/program.h"

#include <stdio.h>

#define MAIN_CLASS "SmalltalkTool"

// The file's program must be resolved.
void translate_file(const Program *program, const File *file, FILE *output);

#endif
