#include "app/explore/hy-data-import.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-job.h"
#include "app/widgets/hy-failure-dialog.h"
#include "app/widgets/hy-file-chooser.h"

#define EXPLORER "hy-importing-explorer"

static gpointer read_table(gconstpointer path, HyJobCall *call, GError **error) {
  HyArcOrigin origin;
  return hy_arc_origin_read(&origin, path, error) ? g_memdup2(&origin, sizeof origin) : NULL;
}

static const HyJobKind read_job = {"read a table", read_table, g_free, (GDestroyNotify)hy_arc_origin_free};

static void on_read(gpointer parent, gconstpointer path, gpointer origin, const GError *error) {
  g_autofree char *name = g_filename_display_basename(path);
  if (origin)
    hy_explorer_add_table(g_object_get_data(parent, EXPLORER), origin, path);
  else
    hy_show_file_failure(parent, _("Could Not Open"), name, error->message);
}

static void start_reading(GFile *file, gpointer parent) {
  if (file)
    hy_job_run_once(&read_job, (HyJobListener){parent, on_read},
                    g_file_peek_path(file) ? g_file_get_path(file) : g_file_get_uri(file));
}

void hy_data_import(GtkWidget *parent, HyExplorer *explorer, GFile *file) {
  g_object_set_data_full(G_OBJECT(parent), EXPLORER, g_object_ref(explorer), g_object_unref);
  HyFileQuestion question = {_("Open CSV as Arc"), GTK_FILE_CHOOSER_ACTION_OPEN, _("CSV files"),
                             "*.csv *.tsv *.txt *.dat"};
  if (file)
    start_reading(file, parent);
  else
    hy_choose_file(parent, &question, start_reading, parent);
}
