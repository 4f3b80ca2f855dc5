#include "app/explore/hy-term-entry.h"

#include "app/document/hy-job.h"
#include "app/explore/hy-controls.h"
#include "app/widgets/hy-widgets.h"
#include "view/hy-key-text.h"

struct _HyTermEntry {
  GtkBox parent;
  GtkEntry *entry;
  GtkLabel *message;
  HyExplorer *explorer;
  HyTermCheck check;
};

G_DEFINE_FINAL_TYPE(HyTermEntry, hy_term_entry, GTK_TYPE_BOX)

static guint accepted_signal;

typedef struct {
  HyArcOrigin origin;
  char *text;
  HyTermCheck check;
} Check;

static void check_free(gpointer data) {
  Check *check = data;
  hy_arc_origin_clear(&check->origin);
  g_free(check->text);
  g_free(check);
}

static void show_mistake(HyTermEntry *self, const char *message) {
  hy_label_show(self->message, message);
  hy_widget_set_error(self->entry, message != NULL);
}

static gpointer check_terms(gconstpointer input, HyJobCall *call, GError **error) {
  const Check *check = input;
  g_auto(GStrv) terms = hy_list_split(check->text);
  for (guint i = 0; terms[i] && check->check(&check->origin, terms[i], error);)
    i++;
  return NULL;
}

static const HyJobKind check_job = {"check terms", check_terms, check_free};

static void on_checked(gpointer owner, gconstpointer input, gpointer result, const GError *error) {
  HyTermEntry *self = owner;
  const Check *check = input;
  if (!gtk_widget_get_root(GTK_WIDGET(self)) ||
      !g_str_equal(check->text, gtk_editable_get_text(GTK_EDITABLE(self->entry))))
    return;
  if (!error)
    g_signal_emit(self, accepted_signal, 0, check->text);
  else
    show_mistake(self, error->message);
}

static void on_activate(HyTermEntry *self) {
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  if (!main)
    return;
  Check *check = g_new(Check, 1);
  *check = (Check){hy_arc_origin_copy(&main->origin),
                   g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry))), self->check};
  hy_job_run_once(&check_job, (HyJobListener){self, on_checked}, check);
}

static void on_changed(HyTermEntry *self) {
  show_mistake(self, NULL);
}

void hy_term_entry_attach(HyTermEntry *self, HyExplorer *explorer, const char *name) {
  self->explorer = g_object_ref(explorer);
  gtk_entry_set_placeholder_text(self->entry, name);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void hy_term_entry_specialise(HyTermEntry *self, HyTermCheck check, const char *placeholder,
                              const char *help) {
  self->check = check;
  gtk_entry_set_placeholder_text(self->entry, placeholder);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->entry), help);
}

void hy_term_entry_set_text(HyTermEntry *self, const char *text) {
  gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
}

static void hy_term_entry_finalize(GObject *object) {
  g_clear_object(&HY_TERM_ENTRY(object)->explorer);
  G_OBJECT_CLASS(hy_term_entry_parent_class)->finalize(object);
}

static void hy_term_entry_class_init(HyTermEntryClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = hy_term_entry_finalize;
  accepted_signal = g_signal_new("accepted", HY_TYPE_TERM_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/term-entry.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyTermEntry, entry);
  gtk_widget_class_bind_template_child(widget_class, HyTermEntry, message);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
}

static void hy_term_entry_init(HyTermEntry *self) {
  self->check = hy_arc_origin_check_term;
  gtk_widget_init_template(GTK_WIDGET(self));
}
