/* The .hyarc file that saving a document gives. The caller frees each string. */
#pragma once

#include "app/document/hy-document.h"

#define HY_MODEL_EXTENSION ".hyarc"

/* "Ball on Stairs" gives "ball-on-stairs.hyarc". */
char *hy_model_file_suggest_name(HyDocument *document);
/* With the settings and the view written in, unless the text has an error or a lesson step is shown. Sets
 * `lacks_run` if a compared run cannot be written. `is_matlab`: the document has no .hyarc text yet. */
char *hy_model_file_text(HyDocument *document, gboolean is_matlab, const char *path, gboolean *lacks_run);
