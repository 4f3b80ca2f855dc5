/* The keys that label axes mean other axes in each kind of plot. When the user turns to another kind, those
 * of the former are put on a shelf, which the document carries, and those of the new one are taken from it.
 */
#pragma once

#include "app/document/hy-document.h"

/* Sets `plot` or `sweep` for the user. */
void hy_switch_kind(HyDocument *document, const char *key, const char *value);

/* For a workspace; NULL if it is empty. Borrowed. */
GVariant *hy_label_shelf_get(HyDocument *document);
/* `shelf` is an a{sv} that is not floating, or NULL. */
void hy_label_shelf_set(HyDocument *document, GVariant *shelf);
