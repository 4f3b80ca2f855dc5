#include "app/window/hy-option-row.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-widgets.h"
#include "app/window/hy-field.h"
#include "model/hy-typed.h"

typedef struct {
  const char *title, *help;
} Wording;

static const Wording wordings[HY_N_OPTIONS] = {
    [HY_OPTION_TSPAN] = {N_("Time t"), N_("The first and last t")},
    [HY_OPTION_JSPAN] = {N_("Jumps j"), N_("The first and last j. The last may be Inf.")},
    [HY_OPTION_PRIORITY] = {N_("Priority"), N_("What the state does where it can both flow and jump")},
    [HY_OPTION_METHOD] = {N_("Method"), N_("The integrator. “auto” changes method when the flow is stiff.")},
    [HY_OPTION_RELTOL] = {N_("Relative tolerance"),
                          N_("The error allowed in a step, as a share of the state")},
    [HY_OPTION_ABSTOL] =
        {N_("Absolute tolerance"),
         N_("“auto” follows each component’s own size. Or give one number, or one for each component.")},
    [HY_OPTION_MAXSTEP] = {N_("Longest step"), N_("Seldom needed: jumps are found with steps of any length")},
    [HY_OPTION_INITIALSTEP] = {N_("First step"), N_("The length of the first step that is tried")},
    [HY_OPTION_REFINE] = {N_("Samples per step"), N_("“auto” takes as many as make the curves smooth")},
    [HY_OPTION_SAMPLE] = {N_("Sample period"),
                          N_("Takes samples evenly in t, and at both ends of each jump")},
    [HY_OPTION_SEED] = {N_("Seed"), N_("The same seed gives the same random numbers")},
    [HY_OPTION_NORMCONTROL] = {N_("Norm control"),
                               N_("Measures the error against the whole state, not each component")},
    [HY_OPTION_NONNEGATIVE] = {N_("Non-negative"), N_("The components that are kept from going below zero, "
                                                      "by their numbers in the full state")},
    [HY_OPTION_MASS] = {N_("Mass matrix"), N_("M in M x′ = f, such as [1 0; 0 0]")},
    [HY_OPTION_MAXMEMORY] = {N_("Memory (MB)"), N_("The solve ends when the solution would take more")},
};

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

static const double *span_of(const HyOptions *options, HyOption option) {
  return option == HY_OPTION_TSPAN ? options->tspan : options->jspan;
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
  if (!inputs || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  const HyOptions *options = &inputs->options;
  self->is_showing = TRUE;
  if (self->choice) {
    gtk_drop_down_set_selected(self->choice,
                               self->option == HY_OPTION_PRIORITY ? options->priority : options->method);
  } else if (self->toggle) {
    gtk_switch_set_active(self->toggle, options->normcontrol);
  } else if (self->fields[1]) {
    hy_field_show_number(self->fields[0], span_of(options, self->option)[0]);
    hy_field_show_number(self->fields[1], span_of(options, self->option)[1]);
  } else {
    show_as_text(self, options);
  }
  self->is_showing = FALSE;
  hy_button_set_offered(self->reset,
                        hy_settings_get_option(hy_document_get_settings(self->document), self->option, NULL));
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
      span[i] = span_of(&inputs->options, self->option)[i];
    else if (!hy_read_typed_number(self->document, text, &span[i], error))
      return FALSE;
  }
  return hy_document_set_option(self->document, self->option, (HyOptionValue){NULL, span, 2}, error);
}

static gboolean apply_text(HyOptionRow *self, const char *text, GError **error) {
  /* There, "1,2" is a list. */
  g_autofree char *pointed =
      self->option == HY_OPTION_NONNEGATIVE ? g_strdup(text) : hy_with_decimal_point(text);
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
  HyOptionValue value = {
      .word = self->toggle ? (gtk_switch_get_active(self->toggle) ? "on" : "off")
                           : hy_option_words(self->option)[gtk_drop_down_get_selected(self->choice)]};
  g_autoptr(GError) error = NULL;
  if (!hy_document_set_option(self->document, self->option, value, &error))
    hy_document_toast(self->document, "%s", error->message);
}

static void on_another_seed(HyOptionRow *self) {
  const HyInputs *inputs = hy_document_get_inputs(self->document);
  /* The next one, so that a good solution is easy to go back to. */
  double seed = inputs ? (guint32)(inputs->options.seed + 1) : 0;
  hy_document_set_option(self->document, HY_OPTION_SEED, (HyOptionValue){NULL, &seed, 1}, NULL);
}

static void add_control(HyOptionRow *self, gpointer control) {
  hy_widget_set_name(control, "%s (%s)", _(wordings[self->option].title), hy_option_name(self->option));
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
  const char *const priorities[] = {_("Jump"), _("Flow"), _("Random"), NULL};
  GtkStringList *list = gtk_string_list_new(self->option == HY_OPTION_PRIORITY ? priorities : NULL);
  for (guint i = 0; self->option == HY_OPTION_METHOD && i <= HY_METHOD_MSBDF; i++)
    gtk_string_list_append(list, hy_option_words(HY_OPTION_METHOD)[i]);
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
  switch (self->option) {
  case HY_OPTION_TSPAN:
  case HY_OPTION_JSPAN:
    add_span(self);
    break;
  case HY_OPTION_PRIORITY:
  case HY_OPTION_METHOD:
    add_choice(self);
    break;
  case HY_OPTION_NORMCONTROL:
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

  g_autofree char *help = g_strdup_printf("%s: %s", hy_option_name(option), _(wordings[option].help));
  gtk_widget_set_tooltip_text(GTK_WIDGET(self), help);
  gtk_box_append(self->line, GTK_WIDGET(hy_paragraph_new(_(wordings[option].title), NULL)));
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
