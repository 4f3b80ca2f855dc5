#include "app/explore/hy-save.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-errand.h"
#include "app/widgets/hy-failure-dialog.h"
#include "app/widgets/hy-file-chooser.h"
#include "app/widgets/hy-toast.h"

#define LAST_FOLDER "last-export-folder"

#define HY_TYPE_SAVE (hy_save_get_type())
G_DECLARE_FINAL_TYPE(HySave, hy_save, HY, SAVE, GObject)

struct _HySave {
  GObject parent_instance;
  HySaveRequest request;
  char *extension, *path;
  HyDocument *document;
  GtkWidget *parent; /* weak */
};

G_DEFINE_FINAL_TYPE(HySave, hy_save, G_TYPE_OBJECT)

static void hy_save_finalize(GObject *object) {
  HySave *self = HY_SAVE(object);
  self->request.free_data(self->request.data);
  g_free(self->extension);
  g_free(self->path);
  g_object_unref(self->document);
  g_clear_weak_pointer(&self->parent);
  G_OBJECT_CLASS(hy_save_parent_class)->finalize(object);
}

static void hy_save_class_init(HySaveClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = hy_save_finalize;
}

static void hy_save_init(HySave *self) {}

static gboolean write_file(gpointer data, const HyWatch *watch, GError **error) {
  const HySave *self = data;
  return self->request.write(self->request.data, self->path, watch, error);
}

static void on_written(gpointer data, GtkWidget *parent, const GError *error) {
  const HySave *self = data;
  g_autofree char *name = g_filename_display_basename(self->path);
  if (error) {
    hy_show_file_failure(parent, _("Could Not Export"), name, error->message);
    return;
  }
  hy_toast(parent, _("Exported “%s”"), name);
  hy_close_if_dialog(parent);
}

/* Adds a missing extension, unless that would replace a file that the user was not asked about. */
static char *complete_path(const char *path, const char *extension) {
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *longer = g_strconcat(path, extension, NULL);
  gboolean stays =
      strchr(name, '.') || g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(longer, G_FILE_TEST_EXISTS);
  return g_strdup(stays ? path : longer);
}

static void on_chosen(GFile *file, gpointer owner) {
  HySave *self = owner;
  if (!file)
    return;
  if (!g_file_peek_path(file)) {
    hy_show_failure(self->parent, _("Could Not Export"), _("Choose a folder on this computer."));
    return;
  }
  self->path = complete_path(g_file_peek_path(file), self->extension);
  if (hy_document_would_lose(self->document, self->path)) {
    g_autofree char *name = g_filename_display_basename(self->path);
    hy_show_file_failure(
        self->parent, _("Could Not Export"), name,
        _("This is a model, or data that the window has read, and would be lost. Choose another name."));
    return;
  }
  g_object_set_data_full(G_OBJECT(self->document), LAST_FOLDER, g_file_get_parent(file), g_object_unref);
  hy_errand_run(self->parent, &(HyErrand){self->request.heading, write_file, on_written, g_object_ref(self),
                                          g_object_unref});
}

static char *suggest_name(HyDocument *document, const char *ending) {
  GFile *file = hy_document_get_file(document);
  const char *bundled = hy_document_get_bundled_name(document);
  g_autofree char *base = file ? g_file_get_basename(file) : g_strdup(bundled ? bundled : "solution");
  g_autofree char *stem = g_filename_display_name(base);
  char *dot = strrchr(stem, '.');
  if (dot && dot > stem)
    *dot = '\0';
  return g_strconcat(stem, ending, NULL);
}

void hy_save_ask(GtkWidget *parent, HyDocument *document, const HySaveRequest *request) {
  g_autoptr(HySave) self = g_object_new(HY_TYPE_SAVE, NULL);
  self->request = *request;
  self->extension = g_strdup(strrchr(request->ending, '.'));
  self->document = g_object_ref(document);
  g_set_weak_pointer(&self->parent, parent);

  GFile *model = hy_document_get_file(document), *last = g_object_get_data(G_OBJECT(document), LAST_FOLDER);
  g_autoptr(GFile) beside_model = model ? g_file_get_parent(model) : NULL;
  g_autofree char *name = suggest_name(document, request->ending);
  g_autofree char *pattern = g_strconcat("*", self->extension, NULL);
  HyFileQuestion question = {.title = request->title,
                             .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                             .filter_name = request->filter_name,
                             .patterns = pattern,
                             .suggested_name = name,
                             .folder = last ? last : beside_model};
  hy_choose_file(parent, &question, on_chosen, self);
}
