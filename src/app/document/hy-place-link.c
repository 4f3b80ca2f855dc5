#include "app/document/hy-place-link.h"

#include <glib/gi18n-lib.h>

#include "simulink/hy-simulink.h"

/* NULL for the document's own text. */
static const char *path_of(HyDocument *document, HySpan span) {
  const char *name = hy_source_name(span.source);
  GFile *own = hy_document_get_file(document);
  if (!own)
    return g_str_has_suffix(name, ".hyarc") ? NULL : name;
  g_autoptr(GFile) file = g_file_new_for_path(name);
  return g_file_equal(file, own) ? NULL : name;
}

char *hy_place_describe(HyDocument *document, HySpan span) {
  if (!span.source)
    return NULL;
  guint line = hy_source_position(span.source, span.start).line;
  const char *block = hy_sl_block_in(hy_source_name(span.source));
  if (block)
    return hy_source_length(span.source) > 0 ? g_strdup_printf(_("%s, line %u"), block, line)
                                             : g_strdup(block);
  if (hy_sl_is_diagram(hy_source_name(span.source)))
    return g_filename_display_basename(hy_source_name(span.source));
  const char *path = path_of(document, span);
  if (!path)
    return g_strdup_printf(_("Line %u"), line);
  g_autofree char *name = g_filename_display_basename(path);
  return g_strdup_printf(_("%s, line %u"), name, line);
}

char *hy_place_describe_problem(HyDocument *document, const HyDiagnostic *problem) {
  g_autofree char *place = hy_place_describe(document, problem->span);
  return place ? g_strjoin(": ", place, problem->message, NULL) : g_strdup(problem->message);
}

void hy_place_show(HyDocument *document, HySpan span) {
  HyPosition position = span.source ? hy_source_position(span.source, span.start) : (HyPosition){1, 1};
  hy_document_show_source(document, span.source ? path_of(document, span) : NULL, position.line,
                          position.column);
}

char *hy_folder_for_display(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  gsize home = strlen(g_get_home_dir());
  if (home <= 1 || !g_str_has_prefix(folder, g_get_home_dir()) ||
      (folder[home] && !G_IS_DIR_SEPARATOR(folder[home])))
    return g_filename_display_name(folder);
  g_autofree char *shortened = g_strconcat("~", folder + home, NULL);
  return g_filename_display_name(shortened);
}
