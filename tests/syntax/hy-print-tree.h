/* Parses text, and prints what comes of it in prefix form, so that tests can compare strings. */
#pragma once

#include "syntax/hy-parse.h"

typedef HyTree *(*HyParseFunction)(HySource *source, HyDiagnostic **problem);

/* The tree, or else "LINE:COLUMN: message". The caller frees it. */
char *hy_print_parsed(HyParseFunction parse, const char *text);

typedef struct {
  const char *text, *expected;
} HyParseCase;

void hy_check_trees(HyParseFunction parse, const HyParseCase *cases, gsize count);
/* Here `expected` is a regular expression. */
void hy_check_errors(HyParseFunction parse, const HyParseCase *cases, gsize count);
