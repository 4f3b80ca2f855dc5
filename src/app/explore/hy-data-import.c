#include "app/explore/hy-data-import.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-failure-dialog.h"
#include "app/widgets/hy-file-chooser.h"
#include "arc/hy-arc-files.h"

static void read_in_thread(GTask *task, gpointer unused, gpointer path, GCancellable *cancellable) {
  g_autoptr(GError) error = NULL;
  gsize line = 0;
  g_autoptr(HyArc) arc = hy_arc_read_csv(path, &line, &error);
  if (arc)
    g_task_return_pointer(task, hy_arc_index_new(arc), (GDestroyNotify)hy_arc_index_unref);
  else if (line > 0)
    g_task_return_new_error(task, error->domain, error->code, _("Line %lu: %s"), (gulong)line,
                            error->message);
  else
    g_task_return_error(task, g_steal_pointer(&error));
}

/* An import is an object that holds the explorer, and the parent weakly so that a closed window can go. */
static void on_read(GObject *unused, GAsyncResult *result, gpointer data) {
  g_autoptr(GObject) import = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(HyArcIndex) index = g_task_propagate_pointer(G_TASK(result), &error);
  g_autofree char *name = g_filename_display_basename(g_task_get_task_data(G_TASK(result)));
  g_autoptr(GtkWidget) parent = g_weak_ref_get(g_object_get_data(import, "parent"));
  if (index)
    hy_explorer_add_arc(g_object_get_data(import, "explorer"), index, g_task_get_task_data(G_TASK(result)));
  else if (parent)
    hy_show_file_failure(parent, _("Could Not Open"), name, error->message);
}

static void free_weak_ref(gpointer ref) {
  g_weak_ref_clear(ref);
  g_free(ref);
}

static void start_reading(GFile *file, gpointer import) {
  if (!file)
    return;
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_read, g_object_ref(import));
  g_task_set_task_data(task, g_file_peek_path(file) ? g_file_get_path(file) : g_file_get_uri(file), g_free);
  g_task_run_in_thread(task, read_in_thread);
}

void hy_data_import(GtkWidget *parent, HyExplorer *explorer, GFile *file) {
  g_autoptr(GObject) import = g_object_new(G_TYPE_OBJECT, NULL);
  GWeakRef *weak_parent = g_new(GWeakRef, 1);
  g_weak_ref_init(weak_parent, parent);
  g_object_set_data_full(import, "parent", weak_parent, free_weak_ref);
  g_object_set_data_full(import, "explorer", g_object_ref(explorer), g_object_unref);
  HyFileQuestion question = {_("Open CSV as Arc"), GTK_FILE_CHOOSER_ACTION_OPEN, _("CSV files"),
                             "*.csv *.CSV *.tsv *.txt *.dat"};
  if (file)
    start_reading(file, import);
  else
    hy_choose_file(parent, &question, start_reading, import);
}
