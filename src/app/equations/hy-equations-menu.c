#include "app/equations/hy-equations-menu.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-failure-dialog.h"
#include "app/widgets/hy-file-chooser.h"
#include "app/widgets/hy-shortcut.h"
#include "app/widgets/hy-toast.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-output.h"
#include "equations/hy-equations.h"
#include "type/hy-label.h"

/* Sharp on a slide, and in print. */
static const HyEquationsStyle exported_style = {.scale = 3};

struct HyEquationsMenu {
  GtkWidget *view, *popover;
  HyDocument *document;
  /* What it was opened for. The pointer is weak, since an edit may take the widget away meanwhile. */
  GtkWidget *formula;
  char *notation;
};

/* The view keeps the lines to export under this name, while their file is being chosen. */
#define LINES_KEY "hy-exported-lines"

static gboolean is_for_page(GVariant *scope) {
  return g_str_equal(g_variant_get_string(scope, NULL), "page");
}

/* NULL if there is nothing. */
static GPtrArray *chosen_lines(const HyEquationsMenu *menu, GVariant *scope) {
  const HyModel *model = hy_document_get_model(menu->document);
  if (is_for_page(scope))
    return model ? hy_equations_of_page(model, hy_document_get_inputs(menu->document)) : NULL;
  if (!menu->notation)
    return NULL;
  GPtrArray *lines = hy_equation_lines_new();
  HyTerm *formula = hy_term_new();
  g_string_assign(formula->notation, menu->notation);
  hy_equation_lines_add(lines, NULL, formula, NULL);
  return lines;
}

static void copy_latex(const HyEquationsMenu *menu, const char *latex) {
  gdk_clipboard_set_text(gtk_widget_get_clipboard(menu->view), latex);
  hy_toast(menu->view, "%s", _("Copied as LaTeX"));
}

static void on_copy_latex(GSimpleAction *action, GVariant *scope, gpointer data) {
  const HyEquationsMenu *menu = data;
  g_autoptr(GPtrArray) lines = chosen_lines(menu, scope);
  if (!lines)
    return;
  /* One formula goes bare, into whatever environment it is pasted in. */
  g_autofree char *latex =
      is_for_page(scope) ? hy_equations_to_latex(lines) : hy_formula_to_latex(menu->notation);
  copy_latex(menu, latex);
}

static void on_copy_image(GSimpleAction *action, GVariant *scope, gpointer data) {
  const HyEquationsMenu *menu = data;
  g_autoptr(GPtrArray) lines = chosen_lines(menu, scope);
  if (!lines)
    return;
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) png = hy_equations_export(lines, exported_style, HY_IMAGE_PNG, &error);
  g_autoptr(GdkTexture) texture = png ? gdk_texture_new_from_bytes(png, &error) : NULL;
  if (!texture) {
    hy_show_failure(menu->view, _("Could Not Copy the Image"), error->message);
    return;
  }
  gdk_clipboard_set_texture(gtk_widget_get_clipboard(menu->view), texture);
  hy_toast(menu->view, "%s", _("Copied as an image"));
}

static void on_file_chosen(GFile *file, gpointer view) {
  g_autoptr(GPtrArray) lines = g_object_steal_data(view, LINES_KEY);
  if (!file || !lines)
    return;
  g_autofree char *name = g_file_get_basename(file), *shown = g_filename_display_name(name);
  const char *path = g_file_peek_path(file), *heading = _("Could Not Export the Equations");
  HyImageFormat format;
  if (!path || !hy_image_format_from_path(path, &format)) {
    hy_show_file_failure(view, heading, shown,
                         _("Choose a file on this computer whose name ends in .png, .svg, .pdf or .tex."));
    return;
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = hy_equations_export(lines, exported_style, format, &error);
  if (bytes && hy_output_save(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error))
    hy_toast(view, _("Exported “%s”"), shown);
  else
    hy_show_failure(view, heading, error->message);
}

static void on_export(GSimpleAction *action, GVariant *scope, gpointer data) {
  const HyEquationsMenu *menu = data;
  GPtrArray *lines = chosen_lines(menu, scope);
  if (!lines)
    return;
  g_object_set_data_full(G_OBJECT(menu->view), LINES_KEY, lines, (GDestroyNotify)g_ptr_array_unref);
  HyFileQuestion question = {_("Export Equations"), GTK_FILE_CHOOSER_ACTION_SAVE, _("PDF, SVG, PNG or LaTeX"),
                             "*.pdf *.svg *.png *.tex",
                             is_for_page(scope) ? "equations.pdf" : "equation.pdf"};
  hy_choose_file(menu->view, &question, on_file_chosen, menu->view);
}

static void on_context_menu(HyFormulaView *formula, double x, double y, HyEquationsMenu *menu) {
  g_free(menu->notation);
  menu->notation = g_strdup(hy_formula_view_get_notation(formula));
  g_set_weak_pointer(&menu->formula, GTK_WIDGET(formula));
  gtk_widget_grab_focus(menu->formula);
  gtk_widget_translate_coordinates(GTK_WIDGET(formula), menu->view, x, y, &x, &y);
  gtk_popover_set_pointing_to(GTK_POPOVER(menu->popover), &(GdkRectangle){(int)x, (int)y, 1, 1});
  gtk_popover_popup(GTK_POPOVER(menu->popover));
}

static void on_closed(HyEquationsMenu *menu) {
  if (menu->formula)
    gtk_widget_grab_focus(menu->formula);
}

static gboolean on_copy_key(GtkWidget *formula, GVariant *unused, gpointer menu) {
  g_autofree char *latex = hy_formula_to_latex(hy_formula_view_get_notation(HY_FORMULA_VIEW(formula)));
  copy_latex(menu, latex);
  return TRUE;
}

void hy_equations_menu_serve(HyEquationsMenu *menu, HyFormulaView *formula) {
  g_signal_connect(formula, "context-menu", G_CALLBACK(on_context_menu), menu);
  hy_widget_capture_keys(formula, HY_PRIMARY "c", gtk_callback_action_new(on_copy_key, menu, NULL));
}

static void add_section(GMenu *model, const char *scope, const char *const labels[3]) {
  static const char *const actions[] = {"equations.copy-latex", "equations.copy-image", "equations.export"};
  g_autoptr(GMenu) section = g_menu_new();
  for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
    g_autofree char *action = g_strconcat(actions[i], "::", scope, NULL);
    g_menu_append(section, labels[i], action);
  }
  g_menu_append_section(model, NULL, G_MENU_MODEL(section));
}

HyEquationsMenu *hy_equations_menu_new(GtkWidget *view, HyDocument *document) {
  static const GActionEntry entries[] = {
      {"copy-latex", on_copy_latex, "s"}, {"copy-image", on_copy_image, "s"}, {"export", on_export, "s"}};
  g_autoptr(GMenu) model = g_menu_new();
  add_section(model, "formula", (const char *[]){_("Copy as _LaTeX"), _("Copy as _Image"), _("_Export…")});
  add_section(model, "page",
              (const char *[]){_("Copy _All as LaTeX"), _("Copy All as I_mage"), _("E_xport All…")});
  HyEquationsMenu *menu = g_new(HyEquationsMenu, 1);
  *menu = (HyEquationsMenu){view, gtk_popover_menu_new_from_model(G_MENU_MODEL(model)), document};
  g_object_set(menu->popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
  gtk_widget_set_parent(menu->popover, view);
  g_signal_connect_swapped(menu->popover, "closed", G_CALLBACK(on_closed), menu);
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), menu);
  gtk_widget_insert_action_group(view, "equations", G_ACTION_GROUP(actions));
  return menu;
}

void hy_equations_menu_free(HyEquationsMenu *menu) {
  gtk_widget_insert_action_group(menu->view, "equations", NULL);
  g_clear_weak_pointer(&menu->formula);
  gtk_widget_unparent(menu->popover);
  g_free(menu->notation);
  g_free(menu);
}
