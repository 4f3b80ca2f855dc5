/* Between the window's controls and the keys of a document's view. */
#pragma once

#include "app/document/hy-document.h"
#include "view/hy-view.h"

/* The keys as they are now, for the caller to free; and what they mean, for the caller to unref. */
HyViewSetup *hy_keys_dup(HyDocument *document);
HyView *hy_keys_parse(HyDocument *document);
/* The same with one key alone, which costs less. The last two may be NULL. */
HyView *hy_key_parse(HyDocument *document, const char *key, const HyModel *model, const HySettings *settings);

/* The usual value removes the key. */
void hy_key_set_flag(HyDocument *document, const char *key, gboolean value, gboolean usual);
/* An empty list removes the key. */
void hy_key_set_list(HyDocument *document, const char *key, const char *const *items);
/* For a key such as `name2`. NULL removes it. */
void hy_key_set_numbered(HyDocument *document, const char *name, guint number, const char *value);
