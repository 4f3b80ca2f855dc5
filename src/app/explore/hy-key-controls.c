/* The sorts of control of hy-key-row.h. */
#include <glib/gi18n-lib.h>

#include "app/explore/hy-controls.h"
#include "app/explore/hy-key-row.h"
#include "base/hy-number.h"
#include "render/hy-export.h"

/* In pixels, as the key `size` has it. */
#define MIN_SIDE 50

#define VALUE(type, row, view)                                                                               \
  (*(type const *)((const char *)(view) + (row)->spec->offset + ((row)->number - 1) * (row)->spec->stride))

static GtkWidget *create_word(const HyKeyRow *row) {
  GtkStringList *choices = gtk_string_list_new(NULL);
  for (const char *const *choice = row->spec->choices; *choice; choice++)
    gtk_string_list_append(choices, _(*choice));
  return hy_drop_down_new(choices);
}

static void show_word(const HyKeyRow *row, const HyView *view) {
  gtk_drop_down_set_selected(GTK_DROP_DOWN(row->control), VALUE(int, row, view));
}

static char *read_word(const HyKeyRow *row, const HyView *view) {
  int value = (int)gtk_drop_down_get_selected(GTK_DROP_DOWN(row->control));
  return value > 0 ? g_strdup(hy_view_word(row->spec->key, value)) : NULL;
}

const HyKeyControl hy_word_control = {"notify::selected", create_word, show_word, read_word};

static GtkWidget *create_flag(const HyKeyRow *row) {
  return g_object_new(GTK_TYPE_SWITCH, "halign", GTK_ALIGN_END, NULL);
}

static void show_flag(const HyKeyRow *row, const HyView *view) {
  gtk_switch_set_active(GTK_SWITCH(row->control), VALUE(gboolean, row, view));
}

static char *read_flag(const HyKeyRow *row, const HyView *view) {
  gboolean is_on = gtk_switch_get_active(GTK_SWITCH(row->control));
  return is_on == row->spec->is_usually_on ? NULL : g_strdup(is_on ? "true" : "false");
}

const HyKeyControl hy_flag_control = {"notify::active", create_flag, show_flag, read_flag};

static GtkWidget *create_number(const HyKeyRow *row) {
  GtkWidget *button = g_object_new(GTK_TYPE_SPIN_BUTTON, "width-chars", 5, NULL);
  hy_widget_ignore_wheel(button);
  return button;
}

static double to_digits(double (*to_whole)(double), double value, guint digits) {
  return to_whole(value * pow(10, digits)) / pow(10, digits);
}

/* It holds just the number that it shows: else leaving it would count as a change. What is being typed stays.
 */
static void show_in_range(GtkSpinButton *button, double value, HyRange range, double step, guint digits) {
  GtkAdjustment *adjustment = gtk_spin_button_get_adjustment(button);
  double least = to_digits(ceil, range.low, digits), most = to_digits(floor, range.high, digits);
  value = CLAMP(to_digits(round, value, digits), least, most);
  gtk_spin_button_set_digits(button, digits);
  if (value != gtk_adjustment_get_value(adjustment) || most != gtk_adjustment_get_upper(adjustment))
    gtk_adjustment_configure(adjustment, value, least, most, step, 10 * step, 0);
}

static void show_number(const HyKeyRow *row, const HyView *view) {
  const HyKeyRowSpec *spec = row->spec;
  double value = VALUE(double, row, view) / (spec->number.unit > 0 ? spec->number.unit : 1);
  show_in_range(GTK_SPIN_BUTTON(row->control), value > 0 ? value : row->usual.number,
                (HyRange){spec->number.least, spec->number.most}, spec->number.step, spec->number.digits);
}

static char *read_number(const HyKeyRow *row, const HyView *view) {
  return g_strdup(HY_ROUNDED(gtk_spin_button_get_value(GTK_SPIN_BUTTON(row->control)), 6));
}

const HyKeyControl hy_number_control = {"value-changed", create_number, show_number, read_number};

static const struct {
  const char *name;
  double step;
  guint digits;
} units[HY_N_UNITS] = {
    [HY_UNIT_PIXELS] = {N_("Pixels"), 10, 0},          [HY_UNIT_CENTIMETRES] = {N_("Centimetres"), 0.5, 2},
    [HY_UNIT_MILLIMETRES] = {N_("Millimetres"), 5, 1}, [HY_UNIT_INCHES] = {N_("Inches"), 0.25, 2},
    [HY_UNIT_POINTS] = {N_("Points"), 10, 1},
};

static HyRange range_of_side(HyUnit unit) {
  return (HyRange){to_digits(ceil, MIN_SIDE / hy_unit_pixels(unit), units[unit].digits),
                   to_digits(floor, HY_IMAGE_MAX_SIDE / hy_unit_pixels(unit), units[unit].digits)};
}

static double in_unit(double pixels, HyUnit unit) {
  HyRange range = range_of_side(unit);
  return CLAMP(to_digits(round, pixels / hy_unit_pixels(unit), units[unit].digits), range.low, range.high);
}

static char *format_size(double width, double height, HyUnit unit) {
  return g_strdup_printf("%s x %s %s", HY_ROUNDED(width, 8), HY_ROUNDED(height, 8), hy_unit_symbol(unit));
}

static void show_side(const HyKeyRow *row, const HyView *view) {
  HyUnit unit = view->size.unit;
  show_in_range(GTK_SPIN_BUTTON(row->control), in_unit(VALUE(double, row, view), unit), range_of_side(unit),
                units[unit].step, units[unit].digits);
}

static char *read_side(const HyKeyRow *row, const HyView *view) {
  HyPaperSize size = view->size;
  double side = gtk_spin_button_get_value(GTK_SPIN_BUTTON(row->control));
  return row->spec->offset == offsetof(HyView, size.width)
             ? format_size(side, in_unit(size.height, size.unit), size.unit)
             : format_size(in_unit(size.width, size.unit), side, size.unit);
}

const HyKeyControl hy_side_control = {"value-changed", create_number, show_side, read_side};

static GtkWidget *create_unit(const HyKeyRow *row) {
  GtkStringList *choices = gtk_string_list_new(NULL);
  for (HyUnit unit = 0; unit < HY_N_UNITS; unit++)
    gtk_string_list_append(choices, _(units[unit].name));
  return hy_drop_down_new(choices);
}

/* The size on paper stays. */
static char *read_unit(const HyKeyRow *row, const HyView *view) {
  HyUnit unit = gtk_drop_down_get_selected(GTK_DROP_DOWN(row->control));
  return format_size(in_unit(view->size.width, unit), in_unit(view->size.height, unit), unit);
}

const HyKeyControl hy_unit_control = {"notify::selected", create_unit, show_word, read_unit};

static GtkWidget *create_label(const HyKeyRow *row) {
  return g_object_new(GTK_TYPE_ENTRY, "width-chars", 5, "max-width-chars", 5, "truncate-multiline", TRUE,
                      NULL);
}

static void show_label(const HyKeyRow *row, const HyView *view) {
  const char *text = VALUE(char *, row, view) ? VALUE(char *, row, view) : "";
  if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(row->control))))
    gtk_editable_set_text(GTK_EDITABLE(row->control), text);
}

static char *read_label(const HyKeyRow *row, const HyView *view) {
  const char *text = gtk_editable_get_text(GTK_EDITABLE(row->control));
  return *text ? g_strdup(text) : NULL;
}

const HyKeyControl hy_label_control = {"changed", create_label, show_label, read_label};

static GtkWidget *create_color(const HyKeyRow *row) {
  return g_object_new(GTK_TYPE_COLOR_BUTTON, "modal", TRUE, "halign", GTK_ALIGN_END, NULL);
}

static void show_color(const HyKeyRow *row, const HyView *view) {
  HyColor color = VALUE(HyColor, row, view) ? VALUE(HyColor, row, view) : row->usual.color;
  gtk_color_chooser_set_rgba(
      GTK_COLOR_CHOOSER(row->control),
      &(GdkRGBA){hy_color_channel(color, 0), hy_color_channel(color, 1), hy_color_channel(color, 2), 1});
}

static char *read_color(const HyKeyRow *row, const HyView *view) {
  GdkRGBA rgba;
  gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(row->control), &rgba);
  return g_strdup_printf("#%06x", hy_color_from_rgba(rgba.red, rgba.green, rgba.blue, 1) >> 8);
}

const HyKeyControl hy_color_control = {"color-set", create_color, show_color, read_color};

static int compare_families(gconstpointer a, gconstpointer b) {
  return g_ascii_strcasecmp(pango_font_family_get_name(*(PangoFontFamily *const *)a),
                            pango_font_family_get_name(*(PangoFontFamily *const *)b));
}

static GtkWidget *create_font(const HyKeyRow *row) {
  g_autofree PangoFontFamily **families = NULL;
  int count;
  pango_font_map_list_families(pango_cairo_font_map_get_default(), &families, &count);
  if (count > 1)
    qsort(families, count, sizeof(gpointer), compare_families);
  GtkStringList *choices = gtk_string_list_new((const char *[]){C_("font", "Usual"), NULL});
  for (int i = 0; i < count; i++)
    gtk_string_list_append(choices, pango_font_family_get_name(families[i]));
  return hy_drop_down_new(choices);
}

static GtkStringList *fonts_of(const HyKeyRow *row) {
  return GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(row->control)));
}

/* A name that is no installed family's, such as "Times", joins the list. */
static void show_font(const HyKeyRow *row, const HyView *view) {
  guint place = view->font ? 1 : 0, count = g_list_model_get_n_items(G_LIST_MODEL(fonts_of(row)));
  while (view->font && place < count &&
         !g_str_equal(view->font, gtk_string_list_get_string(fonts_of(row), place)))
    place++;
  if (place == count)
    gtk_string_list_append(fonts_of(row), view->font);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(row->control), place);
}

static char *read_font(const HyKeyRow *row, const HyView *view) {
  guint place = gtk_drop_down_get_selected(GTK_DROP_DOWN(row->control));
  return place > 0 ? g_strdup(gtk_string_list_get_string(fonts_of(row), place)) : NULL;
}

const HyKeyControl hy_font_control = {"notify::selected", create_font, show_font, read_font};
