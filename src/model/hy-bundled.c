#include "model/hy-bundled.h"

#include "base/hy-suggest.h"
#include "hy-models-resource.h"
#include "syntax/hy-parse.h"

#include <string.h>

#define FOLDER "/io/github/hyarc/Hyarc/models/"
#define SUFFIX ".hyarc"

static GStrv list_names(void) {
  GStrv names = g_resource_enumerate_children(hy_models_get_resource(), FOLDER, 0, NULL);

  for (char **name = names; *name; name++)
    (*name)[strlen(*name) - strlen(SUFFIX)] = '\0';
  return names;
}

HySource *hy_bundled_source(const char *name) {
  g_autofree char *path = g_strconcat(FOLDER, name, SUFFIX, NULL);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(hy_models_get_resource(), path, 0, NULL);

  if (!bytes)
    return NULL;
  return hy_source_new(path + strlen(FOLDER), g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

char *hy_bundled_nearest(const char *name) {
  g_auto(GStrv) names = list_names();

  return g_strdup(hy_suggest(name, (const char *const *)names, -1));
}

static const char *find_group(const HyTree *tree) {
  for (guint i = 0; tree && i < tree->statements.count; i++)
    if (tree->statements.items[i]->kind == HY_AST_GROUP)
      return tree->statements.items[i]->text;
  return "";
}

static HyBundledModel *describe(const char *name) {
  g_autoptr(HySource) source = hy_bundled_source(name);
  g_autoptr(HyTree) tree = hy_parse_model(source, NULL);
  HyBundledModel *model = g_new(HyBundledModel, 1);

  model->name = g_strdup(name);
  model->title = g_strdup(tree && tree->title ? tree->title : name);
  model->description = g_strdup(tree && tree->description ? tree->description : "");
  model->group = g_strdup(find_group(tree));
  return model;
}

static void free_description(gpointer data) {
  HyBundledModel *model = data;

  g_free(model->name);
  g_free(model->title);
  g_free(model->description);
  g_free(model->group);
  g_free(model);
}

static int compare_descriptions(gconstpointer first, gconstpointer second) {
  const HyBundledModel *a = *(HyBundledModel *const *)first;
  const HyBundledModel *b = *(HyBundledModel *const *)second;
  int by_group = strcmp(a->group, b->group);

  return by_group != 0 ? by_group : strcmp(a->title, b->title);
}

GPtrArray *hy_bundled_list(void) {
  g_auto(GStrv) names = list_names();
  GPtrArray *models = g_ptr_array_new_with_free_func(free_description);

  for (char **name = names; *name; name++)
    g_ptr_array_add(models, describe(*name));
  g_ptr_array_sort(models, compare_descriptions);
  return models;
}
