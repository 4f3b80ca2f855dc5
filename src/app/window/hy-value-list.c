#include "app/window/hy-value-list.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-lesson-state.h"
#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-widgets.h"
#include "app/window/hy-array-row.h"
#include "app/window/hy-choice-row.h"
#include "app/window/hy-slots.h"
#include "app/window/hy-value-row.h"

#define PAGE_SIZE 16
/* A vector of up to this many elements gets a slider for each. */
#define MAX_UNFOLDED 8

struct _HyValueList {
  GtkBox parent_instance;
  GtkWidget *finder, *previous, *next;
  GtkEditable *search;
  GtkLabel *position;
  GtkBox *rows;

  HyDocument *document;
  HyValueGroup group;
  GtkWidget *section;
  gboolean is_row;
  guint first;
  /* All that the rows were made from. Most edits of the model leave it, and so them, alone. */
  char *shown;
};

G_DEFINE_FINAL_TYPE(HyValueList, hy_value_list, GTK_TYPE_BOX)

static HySlotKind kind_of(HyValueList *self) {
  return self->group == HY_VALUES_INITIAL ? HY_SLOT_INITIAL_STATE : HY_SLOT_PARAMETER;
}

static gboolean is_choice(const HyVariable *variable) {
  return (variable->value_names || variable->is_switch) && hy_variable_size(variable) == 1;
}

static gboolean has_any_range(const HyVariables *variables) {
  for (guint i = 0; i < variables->variables->len; i++)
    if (((const HyVariable *)variables->variables->pdata[i])->has_range)
      return TRUE;
  return FALSE;
}

static gboolean is_featured(HyValueList *self, const HyVariable *variable) {
  const char *const *featured = hy_lesson_state_get_featured(hy_lesson_state_of(self->document));
  return featured && g_strv_contains(featured, variable->name);
}

/* The variables of the group; in a row, those that matter. */
static GPtrArray *list_members(HyValueList *self) {
  GPtrArray *members = g_ptr_array_new();
  const HyModel *model = hy_document_get_model(self->document);
  if (!model)
    return members;
  gboolean has_ranges = has_any_range(&model->system->parameters) || has_any_range(&model->system->states);
  const GPtrArray *variables = hy_slots_variables(self->document, kind_of(self))->variables;
  for (guint i = 0; i < variables->len; i++) {
    HyVariable *variable = variables->pdata[i];
    gboolean matters =
        hy_lesson_state_get_featured(hy_lesson_state_of(self->document)) ? is_featured(self, variable)
        : has_ranges ? variable->has_range || (is_choice(variable) && kind_of(self) == HY_SLOT_PARAMETER)
                     : !variable->is_minor;
    if (!variable->is_hidden && !variable->is_minor == (self->group != HY_VALUES_MINOR) &&
        hy_variable_size(variable) > 0 && (matters || !self->is_row))
      g_ptr_array_add(members, variable);
  }
  return members;
}

static GPtrArray *list_matches(const GPtrArray *members, const char *words) {
  GPtrArray *matches = g_ptr_array_new();
  for (guint i = 0; i < members->len; i++) {
    HyVariable *variable = members->pdata[i];
    if (!*words || strstr(variable->name, words) ||
        (variable->label && g_str_match_string(words, variable->label, TRUE)))
      g_ptr_array_add(matches, variable);
  }
  return matches;
}

static void add_row(HyValueList *self, gpointer row, const HyVariable *variable) {
  hy_widget_set_style(row, "hy-featured", is_featured(self, variable));
  gtk_box_append(self->rows, row);
}

static void add_rows(HyValueList *self, const HyVariable *variable) {
  guint size = hy_variable_size(variable);
  if (is_choice(variable)) {
    add_row(self, hy_choice_row_new(self->document, kind_of(self), variable), variable);
    return;
  }
  if (size > MAX_UNFOLDED || (variable->rows > 1 && variable->columns > 1)) {
    add_row(self, hy_array_row_new(self->document, kind_of(self), variable), variable);
    return;
  }
  for (guint element = 0; element < size; element++) {
    HyValueRow *row = hy_value_row_new(self->document, kind_of(self));
    hy_value_row_bind(row, variable, element, element == 0);
    add_row(self, row, variable);
  }
}

static void show_page(HyValueList *self, HyVariable *const *variables, guint count) {
  g_autoptr(GString) shown = g_string_new(NULL);
  for (guint i = 0; i < count; i++) {
    const HyVariable *v = variables[i];
    g_string_append_printf(shown, "%s %u %u %u %d %a %a %d %s\n", v->name, v->first_slot, v->rows, v->columns,
                           v->has_range, v->low, v->high, is_featured(self, v), v->label ? v->label : "");
    g_autofree char *names = v->value_names ? g_strjoinv(" ", v->value_names) : NULL;
    g_string_append_printf(shown, "%d %s\n", v->is_switch, names ? names : "");
  }
  if (g_strcmp0(shown->str, self->shown) == 0)
    return;
  g_free(self->shown);
  self->shown = g_strdup(shown->str);
  /* The focus goes first, or GTK would pass it on to some entry; but not from an entry, which would apply
   * what was being typed to another model. */
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  gboolean had_focus = hy_part_holds_focus(GTK_WIDGET(self->rows));
  if (had_focus && !GTK_IS_TEXT(gtk_root_get_focus(root)))
    gtk_root_set_focus(root, NULL);
  hy_box_remove_all(self->rows);
  if (had_focus)
    gtk_root_set_focus(root, NULL);
  for (guint i = 0; i < count; i++)
    add_rows(self, variables[i]);
}

static void update(HyValueList *self) {
  g_autoptr(GPtrArray) members = list_members(self);
  gboolean has_pages = members->len > PAGE_SIZE;
  g_autoptr(GPtrArray) matches = list_matches(members, has_pages ? gtk_editable_get_text(self->search) : "");
  if (self->first >= matches->len)
    self->first = 0;
  guint end = MIN(self->first + PAGE_SIZE, matches->len);
  show_page(self, matches->len ? (HyVariable **)matches->pdata + self->first : NULL, end - self->first);

  g_autofree char *position = g_strdup_printf(_("%u–%u of %u"), self->first + 1, end, matches->len);
  hy_label_update(self->position, matches->len ? position : _("Nothing has that name"));
  gtk_widget_set_sensitive(self->previous, self->first > 0);
  gtk_widget_set_sensitive(self->next, end < matches->len);
  hy_part_set_visible(self->finder, has_pages);
  hy_part_set_visible(self->section, members->len > 0);
}

static void on_search_changed(HyValueList *self) {
  self->first = 0;
  update(self);
}

static void on_page_turned(HyValueList *self, GtkWidget *button) {
  self->first = button == self->next ? self->first + PAGE_SIZE : self->first - PAGE_SIZE;
  update(self);
}

static void on_opened(HyValueList *self) {
  self->first = 0;
  gtk_editable_set_text(self->search, "");
}

static GtkWidget *set_up(HyValueList *self, HyDocument *document, HyValueGroup group, GtkWidget *section) {
  self->document = g_object_ref(document);
  self->group = group;
  self->section = section;
  hy_widget_set_name(self->search, "%s",
                     group == HY_VALUES_INITIAL ? _("Find an initial value") : _("Find a parameter"));
  g_signal_connect_object(document, "model-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(hy_lesson_state_of(document), "featured-changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}

GtkWidget *hy_value_list_new(HyDocument *document, HyValueGroup group, GtkWidget *section) {
  return set_up(g_object_new(HY_TYPE_VALUE_LIST, NULL), document, group, section);
}

GtkWidget *hy_value_list_new_row(HyDocument *document, HyValueGroup group) {
  HyValueList *self = g_object_new(HY_TYPE_VALUE_LIST, "orientation", GTK_ORIENTATION_HORIZONTAL, NULL);
  self->is_row = TRUE;
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self->rows), GTK_ORIENTATION_HORIZONTAL);
  return set_up(self, document, group, GTK_WIDGET(self));
}

static void hy_value_list_finalize(GObject *object) {
  HyValueList *self = HY_VALUE_LIST(object);
  g_object_unref(self->document);
  g_free(self->shown);
  G_OBJECT_CLASS(hy_value_list_parent_class)->finalize(object);
}

static void hy_value_list_class_init(HyValueListClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_value_list_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("window/value-list.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyValueList, finder);
  gtk_widget_class_bind_template_child(widget_class, HyValueList, search);
  gtk_widget_class_bind_template_child(widget_class, HyValueList, position);
  gtk_widget_class_bind_template_child(widget_class, HyValueList, previous);
  gtk_widget_class_bind_template_child(widget_class, HyValueList, next);
  gtk_widget_class_bind_template_child(widget_class, HyValueList, rows);
  gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_page_turned);
}

static void hy_value_list_init(HyValueList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
