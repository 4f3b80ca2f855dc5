/* A .hyarc file that refers to a .m file. */
#include "model/hy-model-builder.h"

static GStrv read_values(HyAstList statements) {
  g_autoptr(GStrvBuilder) values = g_strv_builder_new();

  for (guint i = 0; i < statements.count; i++) {
    const HyAst *statement = statements.items[i];

    if (statement->kind == HY_AST_SET && statement->assign.targets.items[0]->kind == HY_AST_NAME) {
      g_autofree char *value = hy_span_text(statement->assign.value->span);
      g_autofree char *assignment = g_strconcat(statement->assign.targets.items[0]->text, "=", value, NULL);
      g_strv_builder_add(values, assignment);
    }
  }
  return g_strv_builder_end(values);
}

static char *resolve_path(const char *written, const char *referrer) {
  g_autofree char *folder = g_path_get_dirname(referrer ? referrer : ".");

  if (g_path_is_absolute(written) || g_str_equal(folder, "."))
    return g_strdup(written);

  /* Saving goes up by names, whatever links there are among the folders, and so must this. */
  g_autofree char *path = g_build_filename(folder, written, NULL);
  return g_str_has_prefix(written, "..") ? g_canonicalize_filename(path, NULL) : g_steal_pointer(&path);
}

HyReference *hy_reference_read(HyTree *tree, const char *path) {
  for (guint i = 0; i < tree->statements.count; i++) {
    const HyAst *use = tree->statements.items[i];

    if (use->kind == HY_AST_USE) {
      HyReference *reference = g_new(HyReference, 1);
      *reference = (HyReference){use->span, resolve_path(use->use.path, path), use->use.call,
                                 read_values(tree->statements)};
      return reference;
    }
  }
  return NULL;
}

void hy_reference_free(HyReference *reference) {
  g_free(reference->path);
  g_strfreev(reference->values);
  g_free(reference);
}
