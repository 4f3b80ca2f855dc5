#include "app/window/hy-workspace.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "app/widgets/hy-toast.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-output.h"

#define PAUSE_MS 1000

struct _HyWorkspace {
  GObject parent_instance;
  HyDocument *document;
  HyPlotView *plots;
  char *path;       /* NULL for a model that cannot be opened again */
  GVariant *stored; /* or NULL: as it was last read or written */
  guint store_source;
  gboolean is_restoring, has_runs, has_failed;
};

G_DEFINE_FINAL_TYPE(HyWorkspace, hy_workspace, G_TYPE_OBJECT)

static char *path_for(HyDocument *document) {
  GFile *file = hy_document_get_file(document);
  const char *model = file ? g_file_peek_path(file) : hy_document_get_bundled_name(document);
  g_autofree char *name = model ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, model, -1) : NULL;
  return name ? g_build_filename(g_get_user_state_dir(), "hyarc", "workspaces", name, NULL) : NULL;
}

static void write_file(HyWorkspace *self, GVariant *workspace) {
  g_autofree char *folder = g_path_get_dirname(self->path);
  g_autoptr(GError) error = NULL;
  g_mkdir_with_parents(folder, 0700);
  if (!hy_output_save(self->path, g_variant_get_data(workspace), g_variant_get_size(workspace), &error) &&
      !self->has_failed)
    hy_toast(GTK_WIDGET(self->plots), _("Sliders and pinned runs will not be kept for next time (%s)"),
             error->message);
  self->has_failed = error != NULL;
}

void hy_workspace_store(HyWorkspace *self) {
  g_clear_handle_id(&self->store_source, g_source_remove);
  if (!self->path)
    return;
  GVariantDict entries = G_VARIANT_DICT_INIT(NULL);
  hy_document_store_choices(self->document, &entries);
  hy_plot_view_store(self->plots, &entries);
  g_autoptr(GVariant) workspace = g_variant_ref_sink(g_variant_dict_end(&entries));
  gboolean is_empty = g_variant_n_children(workspace) == 0;
  /* Another window may have the same model, and more to keep. */
  if (!self->has_failed && (self->stored ? g_variant_equal(workspace, self->stored) : is_empty))
    return;
  if (is_empty)
    g_unlink(self->path);
  else
    write_file(self, workspace);
  g_clear_pointer(&self->stored, g_variant_unref);
  self->stored = g_steal_pointer(&workspace);
}

static gboolean on_pause(gpointer self) {
  hy_workspace_store(self);
  return G_SOURCE_REMOVE;
}

static void store_soon(HyWorkspace *self) {
  g_clear_handle_id(&self->store_source, g_source_remove);
  self->store_source = g_timeout_add(PAUSE_MS, on_pause, self);
}

static void forget(HyWorkspace *self) {
  g_clear_pointer(&self->path, g_free);
  g_clear_pointer(&self->stored, g_variant_unref);
  self->is_restoring = FALSE;
}

static void on_closing(HyWorkspace *self) {
  hy_workspace_store(self);
  forget(self);
}

static void on_opened(HyWorkspace *self) {
  char *contents;
  gsize size;
  self->path = path_for(self->document);
  if (!self->path || !g_file_get_contents(self->path, &contents, &size, NULL))
    return;
  g_autoptr(GBytes) bytes = g_bytes_new_take(contents, size);
  g_autoptr(GVariant) untrusted =
      g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, bytes, FALSE));
  self->stored = g_variant_get_normal_form(untrusted);
  self->is_restoring = TRUE;
  hy_document_restore_choices(self->document, self->stored);
  self->has_runs = hy_plot_view_restore(self->plots, self->stored);
}

static void on_compiled(HyWorkspace *self) {
  gboolean shows = self->is_restoring && (self->has_runs || hy_document_has_choices(self->document));
  if (shows || hy_document_get_model(self->document))
    self->is_restoring = FALSE;
  if (shows)
    g_signal_emit_by_name(self, "restored");
  store_soon(self);
}

/* After Save As the work goes on under the new name. */
static void on_file_changed(HyWorkspace *self) {
  g_autofree char *path = path_for(self->document);
  if (g_strcmp0(path, self->path) == 0)
    return;
  if (self->path && self->stored)
    g_unlink(self->path);
  forget(self);
  self->path = g_steal_pointer(&path);
  /* What a former file of that name has left. */
  if (self->path)
    g_unlink(self->path);
}

void hy_workspace_reset(HyWorkspace *self) {
  hy_document_reset_choices(self->document);
  hy_plot_view_reset(self->plots);
  g_clear_pointer(&self->stored, g_variant_unref);
  if (self->path)
    g_unlink(self->path);
}

static void hy_workspace_finalize(GObject *object) {
  HyWorkspace *self = HY_WORKSPACE(object);
  g_clear_handle_id(&self->store_source, g_source_remove);
  forget(self);
  G_OBJECT_CLASS(hy_workspace_parent_class)->finalize(object);
}

static void hy_workspace_class_init(HyWorkspaceClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_workspace_finalize;
  g_signal_new("restored", HY_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void hy_workspace_init(HyWorkspace *self) {}

HyWorkspace *hy_workspace_new(HyDocument *document, HyPlotView *plots) {
  static const HyHandler handlers[] = {
      {"closing", G_CALLBACK(on_closing)},          {"opened", G_CALLBACK(on_opened)},
      {"compiled", G_CALLBACK(on_compiled)},        {"notify::file", G_CALLBACK(on_file_changed)},
      {"settings-changed", G_CALLBACK(store_soon)}, {0},
  };
  HyWorkspace *self = g_object_new(HY_TYPE_WORKSPACE, NULL);
  self->document = document;
  self->plots = plots;
  hy_connect_all(document, handlers, self);
  g_signal_connect_object(plots, "changed", G_CALLBACK(store_soon), self, G_CONNECT_SWAPPED);
  return self;
}
