/* What a Simulink file holds, whether it was written as XML or in the braces of a .mdl file: named elements
 * within each other, each with named values. */
#pragma once

#include <gio/gio.h>

#define HY_MAX_ELEMENT_DEPTH 200u
#define HY_MAX_FILE_ENTRIES (1000u * 1000)

typedef struct {
  const char *name;
  const char *text;    /* between its tags, or NULL */
  GHashTable *values;  /* XML attributes and P elements, or the lines of a .mdl section; or NULL */
  GPtrArray *children; /* HyElement */
} HyElement;

typedef struct {
  HyElement *root; /* its children are the sections of a .mdl file, or a part each, named by its path */
  /* Private */
  GStringChunk *strings;
  guint n_entries;
} HyElementTree;

/* hy-package.c: reads a .slx or .mdl file. The errors do not name it. */
HyElementTree *hy_element_tree_read(const char *path, GError **error);

/* hy-element.c */
HyElementTree *hy_element_tree_new(void);
void hy_element_tree_free(HyElementTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyElementTree, hy_element_tree_free)
/* `xml` may be NULL, for a part whose content is not read. `text` is overwritten. */
gboolean hy_element_tree_add_part(HyElementTree *tree, const char *path, const char *xml, GError **error);
gboolean hy_element_tree_add_mdl(HyElementTree *tree, char *text, GError **error);

/* These take NULL for `element`, and give NULL, or `fallback`, where there is no such thing. */
const char *hy_element_value(const HyElement *element, const char *key, const char *fallback);
const HyElement *hy_element_child(const HyElement *element, const char *name);
/* The first that has the key, of itself and what is within it, but not within a System. */
const HyElement *hy_element_holding(const HyElement *element, const char *key);
/* Adds those of that name or ClassName, from the same range. */
void hy_element_collect(const HyElement *element, const char *name, GPtrArray *found);
