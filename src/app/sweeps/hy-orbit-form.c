#include "app/sweeps/hy-orbit-form.h"

#include "app/explore/hy-controls.h"
#include "orbit/hy-orbit.h"
#include "view/hy-view-kinds.h"

/* The entries, whose ids in the template are their keys. */
enum {
  SECTION,
  JUMPS,
  FORCING,
  N_FIELDS
};
static const char *const keys[N_FIELDS] = {"section", "cyclejumps", "forcing"};

struct _HyOrbitForm {
  GtkBox parent;
  GtkDropDown *component;
  GtkWidget *fields[N_FIELDS];

  HyDocument *document; /* NULL while the controls are being filled */
  HyModel *model;       /* that the list is for */
  char *shown[N_FIELDS];
};

G_DEFINE_FINAL_TYPE(HyOrbitForm, hy_orbit_form, GTK_TYPE_BOX)

static void commit(HyOrbitForm *self) {
  for (guint i = 0; self->document && i < N_FIELDS; i++) {
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->fields[i]))));
    if (g_strcmp0(*text ? text : NULL, self->shown[i]) == 0)
      continue;
    if (i == SECTION)
      hy_document_set_view(self->document, "returnlim", NULL);
    hy_document_set_view(self->document, keys[i], *text ? text : NULL);
  }
}

static void on_component_chosen(HyOrbitForm *self) {
  GtkStringObject *name = gtk_drop_down_get_selected_item(self->component);
  if (!self->document || !name)
    return;
  hy_document_set_view(self->document, "returnlim", NULL);
  hy_document_set_view(self->document, "component", gtk_string_object_get_string(name));
}

/* What is being typed stays, unless the key itself has changed. */
static void show_field(HyOrbitForm *self, guint field, const char *text, const HyView *view) {
  gboolean has_problem = FALSE;
  for (guint i = 0; i < view->problems->len; i++)
    has_problem |= g_str_equal(((const HyViewProblem *)view->problems->pdata[i])->key, keys[field]);
  hy_widget_set_error(self->fields[field], has_problem);
  if (g_strcmp0(text, self->shown[field]) == 0)
    return;
  g_free(self->shown[field]);
  self->shown[field] = g_strdup(text);
  if (g_strcmp0(text, gtk_editable_get_text(GTK_EDITABLE(self->fields[field]))) != 0)
    gtk_editable_set_text(GTK_EDITABLE(self->fields[field]), text ? text : "");
}

static void offer(gpointer control, gboolean is_offered) {
  gtk_widget_set_visible(gtk_widget_get_parent(control), is_offered);
}

void hy_orbit_form_show(HyOrbitForm *self, HyDocument *document, const HyView *view, guint column) {
  const HySolution *solution = hy_document_get_solution(document);
  gboolean is_map = (view->kind->traits & HY_VIEW_NEEDS_RETURNS) != 0;
  g_clear_object(&self->document);
  if (solution->model != self->model) {
    g_clear_pointer(&self->model, hy_model_unref);
    self->model = hy_model_ref(solution->model);
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *const *)solution->arc->column_names);
    gtk_drop_down_set_model(self->component, G_LIST_MODEL(names));
    offer(self->fields[FORCING], hy_system_is_forced(solution->model->system));
  }
  gtk_drop_down_set_selected(self->component, column);
  for (guint i = 0; i < N_FIELDS; i++)
    show_field(self, i, hy_document_get_view(document, keys[i]), view);
  offer(self->component, is_map);
  offer(self->fields[SECTION], is_map);
  offer(self->fields[JUMPS], !is_map);
  self->document = g_object_ref(document);
}

static void hy_orbit_form_dispose(GObject *object) {
  HyOrbitForm *self = HY_ORBIT_FORM(object);
  g_clear_object(&self->document);
  g_clear_pointer(&self->model, hy_model_unref);
  for (guint i = 0; i < N_FIELDS; i++)
    g_clear_pointer(&self->shown[i], g_free);
  G_OBJECT_CLASS(hy_orbit_form_parent_class)->dispose(object);
}

static void hy_orbit_form_class_init(HyOrbitFormClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_orbit_form_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("sweeps/orbit-form.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyOrbitForm, component);
  for (gsize i = 0; i < N_FIELDS; i++)
    gtk_widget_class_bind_template_child_full(
        widget_class, keys[i], FALSE, (gssize)(offsetof(HyOrbitForm, fields) + i * sizeof(GtkWidget *)));
  gtk_widget_class_bind_template_callback(widget_class, commit);
  gtk_widget_class_bind_template_callback(widget_class, on_component_chosen);
}

static void hy_orbit_form_init(HyOrbitForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  hy_drop_down_set_up(self->component);
}
