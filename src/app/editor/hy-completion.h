/* Offers the model's own names, the language's words and the built-in functions as one types. */
#pragma once

#include <gtksourceview/gtksource.h>

#include "app/document/hy-document.h"

#define HY_TYPE_COMPLETION (hy_completion_get_type())
G_DECLARE_FINAL_TYPE(HyCompletion, hy_completion, HY, COMPLETION, GObject)

/* A GtkSourceCompletionProvider. */
HyCompletion *hy_completion_new(HyDocument *document);
