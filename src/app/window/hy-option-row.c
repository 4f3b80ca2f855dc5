#include "app/window/hy-option-row.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-toast.h"
#include "app/widgets/hy-widgets.h"
#include "app/window/hy-field.h"
#include "model/hy-typed.h"

struct _HyOptionRow {
  GtkBox parent_instance;
  HyDocument *document;
  HyOption option;
  GtkBox *line;
  GtkLabel *complaint;
  GtkWidget *reset;
  /* One of these three. A span has two fields. */
  HyField *fields[2];
  GtkDropDown *choice;
  GtkSwitch *toggle;
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE(HyOptionRow, hy_option_row, GTK_TYPE_BOX)

/* The words that name a value, as HyOptionWord, in the order of the list. */
static GPtrArray *list_choices(HyOption option) {
  GPtrArray *choices = g_ptr_array_new();
  for (const HyOptionWord *each = hy_option_info(option)->words; each->word; each++)
    if (g_str_equal(each->word, hy_option_word(option, each->value)))
      g_ptr_array_add(choices, (gpointer)each);
  return choices;
}

static void show_choice(HyOptionRow *self, guint value) {
  g_autoptr(GPtrArray) choices = list_choices(self->option);
  for (guint i = 0; i < choices->len; i++)
    if (((const HyOptionWord *)choices->pdata[i])->value == value)
      gtk_drop_down_set_selected(self->choice, i);
}

static const char *chosen_word(HyOptionRow *self) {
  if (self->toggle)
    return hy_option_word(self->option, gtk_switch_get_active(self->toggle));
  g_autoptr(GPtrArray) choices = list_choices(self->option);
  return ((const HyOptionWord *)choices->pdata[gtk_drop_down_get_selected(self->choice)])->word;
}

static void show_as_text(HyOptionRow *self, const HyOptions *options) {
  const HySystem *system = hy_document_get_model(self->document)->system;
  /* The model's own may vary with t and x, and so has no numbers to show. */
  if (self->option == HY_OPTION_MASS) {
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->fields[0]),
                                   system->option_nodes[HY_OPTION_MASS] ? _("the model’s") : "none");
    if (!options->mass) {
      hy_field_show(self->fields[0], "");
      return;
    }
  }
  g_autofree char *text = hy_options_format(options, self->option);
  hy_field_show(self->fields[0], g_strstrip(g_strdelimit(text, "'", ' ')));
}

static void refresh(HyOptionRow *self) {
  const HyInputs *inputs = hy_document_get_inputs(self->document);
  const HySettings *settings = hy_document_get_settings(self->document);
  hy_button_set_offered(self->reset, settings && hy_settings_get_option(settings, self->option, NULL));
  if (!inputs || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  const HyOptions *options = &inputs->options;
  self->is_showing = TRUE;
  if (self->choice) {
    show_choice(self, hy_options_get_choice(options, self->option));
  } else if (self->toggle) {
    gtk_switch_set_active(self->toggle, hy_options_get_choice(options, self->option) != 0);
  } else if (self->fields[1]) {
    hy_field_show_number(self->fields[0], hy_options_get_span(options, self->option)[0]);
    hy_field_show_number(self->fields[1], hy_options_get_span(options, self->option)[1]);
  } else {
    show_as_text(self, options);
  }
  self->is_showing = FALSE;
}

static void revert_fields(HyOptionRow *self) {
  for (guint i = 0; i < G_N_ELEMENTS(self->fields) && self->fields[i]; i++)
    hy_field_revert(self->fields[i]);
}

static void on_reset(HyOptionRow *self) {
  hy_document_unset_option(self->document, self->option);
  revert_fields(self);
}

/* Both ends are read, since a span that moves far is wrong until the second has been typed. */
static gboolean apply_span(HyOptionRow *self, GError **error) {
  const HyInputs *inputs = hy_document_get_inputs(self->document);
  double span[2];
  for (guint i = 0; i < G_N_ELEMENTS(span); i++) {
    const char *text = gtk_editable_get_text(GTK_EDITABLE(self->fields[i]));
    if (inputs && !hy_field_is_edited(self->fields[i]))
      span[i] = hy_options_get_span(&inputs->options, self->option)[i];
    else if (!hy_read_typed_number(self->document, text, &span[i], error))
      return FALSE;
  }
  return hy_document_set_option(self->document, self->option, (HyOptionValue){NULL, span, 2}, error);
}

static gboolean apply_text(HyOptionRow *self, const char *text, GError **error) {
  /* There, "1,2" is a list. */
  g_autofree char *pointed = hy_option_info(self->option)->kind == HY_OPTION_KIND_SOME_STATES
                                 ? g_strdup(text)
                                 : hy_with_decimal_point(text);
  g_autoptr(HySettings) settings = hy_settings_copy(hy_document_get_settings(self->document));
  if (!hy_typed_option(hy_document_get_model(self->document), settings, self->option, pointed, error))
    return FALSE;
  hy_document_set_settings(self->document, settings);
  return TRUE;
}

static gboolean apply_typed(HyField *field, const char *text, gpointer data, GError **error) {
  HyOptionRow *self = data;
  if (!hy_document_get_model(self->document))
    return TRUE;
  if (!*text) {
    on_reset(self);
    return TRUE;
  }
  return self->fields[1] ? apply_span(self, error) : apply_text(self, text, error);
}

static void on_chosen(HyOptionRow *self) {
  if (self->is_showing || !hy_document_get_model(self->document))
    return;
  HyOptionValue value = {.word = chosen_word(self)};
  g_autoptr(GError) error = NULL;
  if (!hy_document_set_option(self->document, self->option, value, &error))
    hy_toast(GTK_WIDGET(self), "%s", error->message);
}

static void on_another_seed(HyOptionRow *self) {
  const HyInputs *inputs = hy_document_get_inputs(self->document);
  /* The next one, so that a good solution is easy to go back to. */
  double seed = inputs ? (guint32)(inputs->options.seed + 1) : 0;
  hy_document_set_option(self->document, HY_OPTION_SEED, (HyOptionValue){NULL, &seed, 1}, NULL);
}

static void add_control(HyOptionRow *self, gpointer control) {
  hy_widget_set_name(control, "%s (%s)", _(hy_option_info(self->option)->title),
                     hy_option_name(self->option));
  gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
  gtk_box_append(self->line, control);
}

static HyField *add_field(HyOptionRow *self, int width) {
  HyField *field = hy_field_new(width);
  hy_field_connect(field, self->complaint, apply_typed, self);
  add_control(self, field);
  return field;
}

static void add_span(HyOptionRow *self) {
  self->fields[0] = add_field(self, 4);
  gtk_box_append(self->line, gtk_label_new("–"));
  self->fields[1] = add_field(self, 7);
  hy_widget_set_name(self->fields[0], _("Start of %s"), hy_option_name(self->option));
  hy_widget_set_name(self->fields[1], _("End of %s"), hy_option_name(self->option));
}

static void add_choice(HyOptionRow *self) {
  g_autoptr(GPtrArray) choices = list_choices(self->option);
  GtkStringList *list = gtk_string_list_new(NULL);
  for (guint i = 0; i < choices->len; i++) {
    const HyOptionWord *each = choices->pdata[i];
    gtk_string_list_append(list, each->title ? _(each->title) : each->word);
  }
  self->choice = GTK_DROP_DOWN(gtk_drop_down_new(G_LIST_MODEL(list), NULL));
  g_signal_connect_swapped(self->choice, "notify::selected", G_CALLBACK(on_chosen), self);
  add_control(self, self->choice);
}

static void add_seed_button(HyOptionRow *self) {
  GtkWidget *button = hy_small_button_new("media-playlist-shuffle-symbolic", _("Another seed"));
  hy_widget_set_name(button, "%s", _("Another seed"));
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_another_seed), self);
  gtk_box_append(self->line, button);
}

static void add_controls(HyOptionRow *self) {
  switch (hy_option_info(self->option)->kind) {
  case HY_OPTION_KIND_SPAN:
    add_span(self);
    break;
  case HY_OPTION_KIND_CHOICE:
    add_choice(self);
    break;
  case HY_OPTION_KIND_SWITCH:
    self->toggle = GTK_SWITCH(gtk_switch_new());
    g_signal_connect_swapped(self->toggle, "notify::active", G_CALLBACK(on_chosen), self);
    add_control(self, self->toggle);
    break;
  default:
    if (self->option == HY_OPTION_SEED)
      add_seed_button(self);
    self->fields[0] = add_field(self, 7);
  }
}

GtkWidget *hy_option_row_new(HyDocument *document, HyOption option) {
  HyOptionRow *self = g_object_new(HY_TYPE_OPTION_ROW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->document = g_object_ref(document);
  self->option = option;

  g_autofree char *help = g_strdup_printf("%s: %s", hy_option_name(option), _(hy_option_info(option)->help));
  gtk_widget_set_tooltip_text(GTK_WIDGET(self), help);
  gtk_box_append(self->line, GTK_WIDGET(hy_paragraph_new(_(hy_option_info(option)->title), NULL)));
  add_controls(self);
  self->reset = hy_small_button_new("edit-undo-symbolic", _("Back to the model’s value"));
  hy_widget_set_name(self->reset, _("Reset %s"), hy_option_name(option));
  gtk_box_append(self->line, self->reset);

  g_signal_connect_swapped(self->reset, "clicked", G_CALLBACK(on_reset), self);
  g_signal_connect(self, "map", G_CALLBACK(refresh), NULL);
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "opened", G_CALLBACK(revert_fields), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

static void hy_option_row_finalize(GObject *object) {
  g_object_unref(HY_OPTION_ROW(object)->document);
  G_OBJECT_CLASS(hy_option_row_parent_class)->finalize(object);
}

static void hy_option_row_class_init(HyOptionRowClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_option_row_finalize;
}

static void hy_option_row_init(HyOptionRow *self) {
  self->line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  self->complaint = hy_field_complaint_new();
  gtk_widget_add_css_class(GTK_WIDGET(self), "hy-option");
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->line));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->complaint));
}
