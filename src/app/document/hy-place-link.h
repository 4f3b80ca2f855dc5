/* Places in a model's files, as the window shows them. */
#pragma once

#include "app/document/hy-document.h"

/* "Line 12" in the document's own text, "f.m, line 12" in another file, NULL for no place. The caller frees
 * it. */
char *hy_place_describe(HyDocument *document, HySpan span);
/* The message after its place. The caller frees it. */
char *hy_place_describe_problem(HyDocument *document, const HyDiagnostic *problem);
/* Opens the editor there. */
void hy_place_show(HyDocument *document, HySpan span);

/* The folder that holds a file, with ~ for the home folder. The caller frees it. */
char *hy_folder_for_display(const char *path);
