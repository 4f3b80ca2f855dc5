/* A row for a key of the view that holds expressions: an entry that checks what is typed, a button that takes
 * the key away, and below them a few likely values to press. */
#pragma once

#include "app/explore/hy-term-entry.h"

typedef struct {
  const char *key;
  const char *title, *help; /* untranslated */
  const char *example;      /* untranslated: shown while the entry is empty */
  HyTermCheck check;
} HyKeyFieldSpec;

#define HY_TYPE_KEY_FIELD (hy_key_field_get_type())
G_DECLARE_FINAL_TYPE(HyKeyField, hy_key_field, HY, KEY_FIELD, GtkGrid)

/* `spec` is static. The titles of one group are equally wide. */
HyKeyField *hy_key_field_new(HyExplorer *explorer, const HyKeyFieldSpec *spec, GtkSizeGroup *titles);
/* Follows the key. What is being typed stays, until the key changes. */
void hy_key_field_show(HyKeyField *self);
/* `usual` is NULL, or the value that holds without the key, which "none" then takes away. */
void hy_key_field_start_offers(HyKeyField *self, const char *usual);
/* Past a few, further ones are left out. */
void hy_key_field_offer(HyKeyField *self, const char *value, const char *title);
