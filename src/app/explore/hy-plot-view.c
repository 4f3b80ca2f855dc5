#include "app/explore/hy-plot-view.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-arc-page.h"
#include "app/explore/hy-axes-popover.h"
#include "app/explore/hy-camera-bar.h"
#include "app/explore/hy-component-chips.h"
#include "app/explore/hy-components-popover.h"
#include "app/explore/hy-data-export.h"
#include "app/explore/hy-data-import.h"
#include "app/explore/hy-figure-dialog.h"
#include "app/explore/hy-label-shelf.h"
#include "app/explore/hy-layers-popover.h"
#include "app/explore/hy-picture-menu.h"
#include "app/explore/hy-picture-page.h"
#include "app/explore/hy-runs-popover.h"
#include "app/explore/hy-view-switcher.h"
#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-toast.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-number.h"
#include "view/hy-arc-figure.h"
#include "view/hy-view-kinds.h"

/* A solve that is done within this is not worth a word. */
#define SOLVE_PATIENCE (200 * G_TIME_SPAN_MILLISECOND)

typedef void (*Command)(HyPlotView *self);

struct _HyPlotView {
  AdwBin parent;
  AdwBin *members_slot;
  GtkWidget *toolbar, *arc_tools, *components_label, *fit_button, *stale_badge;
  GtkMenuButton *components_button, *layers_button, *axes_button, *runs_button;
  GtkStack *pages;
  GMenuModel *export_menu;

  HyDocument *document;
  HyExplorer *explorer;
  GtkWidget *arc_page, *picture_page, *picture_menu;
  GSimpleActionGroup *actions;
  GtkWindow *dialog; /* weak */

  Command waiting_export; /* or NULL */
  gboolean exports_picture;
  const HyViewKind *exported_kind; /* as in HySubject */
};

G_DEFINE_FINAL_TYPE(HyPlotView, hy_plot_view, ADW_TYPE_BIN)

/* NULL while what is in sight has no axes. */
static HyPlotPage *shown_page(HyPlotView *self) {
  GtkWidget *page = gtk_stack_get_visible_child(self->pages);
  return HY_IS_PLOT_PAGE(page) ? HY_PLOT_PAGE(page) : NULL;
}

static GSimpleAction *find_action(HyPlotView *self, const char *name) {
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void on_plot(HyPlotView *self, GVariant *name) {
  const HyViewKind *view = hy_view_kind_find(g_variant_get_string(name, NULL));
  if (view)
    hy_switch_kind(self->document, "plot", view == hy_view_kind_at(0) ? NULL : view->name);
}

static void on_fit(HyPlotView *self) {
  hy_plot_page_fit(shown_page(self));
}

/* A value that was typed without Enter counts too. */
static void take_in_typing(HyPlotView *self) {
  hy_apply_typing(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
  hy_document_settle(self->document, SOLVE_PATIENCE);
}

static void on_pin(HyPlotView *self) {
  take_in_typing(self);
  hy_explorer_pin(self->explorer);
}

static void on_open_csv(HyPlotView *self) {
  hy_data_import(GTK_WIDGET(self), self->explorer, NULL);
}

static HySubject subject_to_export(HyPlotView *self) {
  return (HySubject){self->explorer, self->exported_kind ? NULL : shown_page(self), self->exported_kind};
}

/* A scene or a portrait is exported as it stands in the playback. */
static void keep_instant(HyPlotView *self) {
  const HyView *view = hy_explorer_get_view(self->explorer);
  HyViewTraits traits = (self->exported_kind ? self->exported_kind : view->kind)->traits;
  gboolean shows_instant =
      traits & HY_VIEW_OF_ARCS ? hy_view_is_portrait(view) : (traits & HY_VIEW_PLAYS) != 0;
  double t, j;
  if (!shows_instant || !hy_document_get_cursor_of(self->document, HY_CURSOR_PLAYBACK, &t, &j))
    return;
  char digits[HY_NUMBER_SIZE];
  hy_number_format(digits, t);
  g_autofree char *instant = g_strdup_printf("[%s, %.0f]", digits, j);
  hy_document_set_view(self->document, "at", instant);
}

static void close_dialog(HyPlotView *self) {
  GtkWindow *dialog = self->dialog;
  g_clear_weak_pointer(&self->dialog);
  if (dialog)
    gtk_window_destroy(dialog);
}

static void open_dialog(HyPlotView *self, gboolean is_movie) {
  HySubject subject = subject_to_export(self);
  close_dialog(self);
  g_set_weak_pointer(
      &self->dialog,
      hy_figure_dialog_present(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), &subject, is_movie));
}

static void on_export_figure(HyPlotView *self) {
  keep_instant(self);
  open_dialog(self, FALSE);
}

static void on_copy_figure(HyPlotView *self) {
  HySubject subject = subject_to_export(self);
  keep_instant(self);
  hy_subject_copy(&subject, GTK_WIDGET(self));
}

static void on_export_movie(HyPlotView *self) {
  open_dialog(self, TRUE);
}

static void on_export_csv(HyPlotView *self) {
  hy_data_export(GTK_WIDGET(self), self->explorer, HY_DATA_SAMPLES);
}

static void on_export_grid(HyPlotView *self) {
  hy_data_export(GTK_WIDGET(self), self->explorer, HY_DATA_GRID);
}

static void on_export_jumps(HyPlotView *self) {
  hy_data_export(GTK_WIDGET(self), self->explorer, HY_DATA_JUMPS);
}

static void on_export_mat(HyPlotView *self) {
  hy_data_export(GTK_WIDGET(self), self->explorer, HY_DATA_MAT);
}

typedef enum {
  EXPORTS_NOTHING,
  EXPORTS_DATA,
  EXPORTS_PICTURE,
} Exports;

static const struct {
  const char *name;
  Command activate;
  gboolean needs_arc;
  Exports exports;
} commands[] = {
    {"fit", on_fit, TRUE},
    {"pin", on_pin, TRUE},
    {"open-csv", on_open_csv, FALSE},
    {"export-figure", on_export_figure, TRUE, EXPORTS_PICTURE},
    {"copy-figure", on_copy_figure, TRUE, EXPORTS_PICTURE},
    {"export-movie", on_export_movie, TRUE, EXPORTS_PICTURE},
    {"export-csv", on_export_csv, TRUE, EXPORTS_DATA},
    {"export-grid", on_export_grid, TRUE, EXPORTS_DATA},
    {"export-jumps", on_export_jumps, TRUE, EXPORTS_DATA},
    {"export-mat", on_export_mat, TRUE, EXPORTS_DATA},
};

/* What is exported must be the solution of the model and the values as they are now. */
static void resume_export(HyPlotView *self) {
  if (!self->waiting_export)
    return;
  HySubject subject = self->exports_picture ? subject_to_export(self) : (HySubject){self->explorer};
  if (hy_subject_is_behind(&subject))
    return;
  Command export = self->waiting_export;
  self->waiting_export = NULL;
  if (hy_subject_is_stale(&subject))
    hy_toast(GTK_WIDGET(self), _("Not exported: the plots show an older solution until the error is mended"));
  else
    export(self);
}

static void on_busy_changed(HyPlotView *self) {
  const HySolution *solution = hy_document_get_solution(self->document);
  if (self->waiting_export && !hy_document_get_busy(self->document) && solution &&
      solution->arc->cause == HY_CAUSE_CANCELED) {
    self->waiting_export = NULL;
    hy_toast(GTK_WIDGET(self), _("Not exported: the solve was cancelled"));
  }
  resume_export(self);
}

/* `kind` is NULL, or the name of a kind from the menu of a picture. */
static void on_command(HyPlotView *self, GVariant *kind, GAction *action) {
  guint i = 0;
  while (!g_str_equal(commands[i].name, g_action_get_name(action)))
    i++;
  if (!commands[i].exports) {
    commands[i].activate(self);
    return;
  }
  self->waiting_export = NULL;
  take_in_typing(self);
  self->waiting_export = commands[i].activate;
  self->exports_picture = commands[i].exports == EXPORTS_PICTURE;
  self->exported_kind = kind ? hy_view_kind_find(g_variant_get_string(kind, NULL)) : NULL;
  resume_export(self);
  if (self->waiting_export)
    hy_toast(GTK_WIDGET(self), "%s",
             hy_explorer_is_behind(self->explorer) ? _("The export starts as soon as the solution is ready")
             : HY_IS_ARC_PAGE(shown_page(self))    ? _("The export starts as soon as all solutions are ready")
                                                   : _("The export starts as soon as the plot is ready"));
}

static GSimpleAction *add_command(HyPlotView *self, GSimpleActionGroup *group, const char *name,
                                  const GVariantType *parameter) {
  g_autoptr(GSimpleAction) action = g_simple_action_new(name, parameter);
  g_signal_connect_object(action, "activate", G_CALLBACK(on_command), self, G_CONNECT_SWAPPED);
  g_action_map_add_action(G_ACTION_MAP(group), G_ACTION(action));
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(group), name));
}

/* The window's copies of the actions may outlive the view, so each handler goes with it. */
static void make_actions(HyPlotView *self) {
  self->actions = g_simple_action_group_new();
  g_autoptr(GSimpleAction) plot = g_simple_action_new_stateful(
      "plot", G_VARIANT_TYPE_STRING, g_variant_new_string(hy_view_kind_at(0)->name));
  g_signal_connect_object(plot, "change-state", G_CALLBACK(on_plot), self, G_CONNECT_SWAPPED);
  g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(plot));
  g_autoptr(GSimpleActionGroup) of_pictures = g_simple_action_group_new();
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    GSimpleAction *action = add_command(self, self->actions, commands[i].name, NULL);
    if (commands[i].exports == EXPORTS_PICTURE)
      g_object_bind_property(action, "enabled",
                             add_command(self, of_pictures, commands[i].name, G_VARIANT_TYPE_STRING),
                             "enabled", G_BINDING_DEFAULT);
  }
  gtk_widget_insert_action_group(GTK_WIDGET(self), "picture", G_ACTION_GROUP(of_pictures));
}

static void sync_with_explorer(HyPlotView *self) {
  const HyViewKind *view = hy_explorer_get_view(self->explorer)->kind;
  GtkWidget *page = gtk_stack_get_child_by_name(self->pages, view->name);
  if (!page || !gtk_widget_get_visible(page))
    page = view->traits & HY_VIEW_OF_ARCS ? self->arc_page : self->picture_page;
  gtk_stack_set_visible_child(self->pages, page);
  hy_part_set_visible(self->arc_tools, page == self->arc_page);
  hy_part_set_visible(self->fit_button, shown_page(self) != NULL);
  g_simple_action_set_state(find_action(self, "plot"), g_variant_new_string(view->name));

  gboolean has_arc = hy_explorer_get_main(self->explorer) != NULL;
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    g_simple_action_set_enabled(find_action(self, commands[i].name), has_arc || !commands[i].needs_arc);
  g_simple_action_set_enabled(find_action(self, "fit"), has_arc && shown_page(self));
  gtk_widget_set_sensitive(GTK_WIDGET(self->components_button), has_arc);
  gtk_widget_set_sensitive(GTK_WIDGET(self->axes_button), has_arc);
  gtk_widget_set_sensitive(GTK_WIDGET(self->layers_button), has_arc);
  hy_part_set_visible(GTK_WIDGET(self->components_button),
                      hy_plot_kind_info(view->plot)->columns != HY_COLUMNS_UNUSED);
  hy_part_set_visible(GTK_WIDGET(self->layers_button), view->plot != HY_PLOT_ZENO);
  gtk_widget_set_visible(self->stale_badge, has_arc && hy_document_get_stale(self->document));
  g_signal_emit_by_name(self, "changed");
}

/* All of this belongs to one model. */
static void forget_exports(HyPlotView *self) {
  self->waiting_export = NULL;
  close_dialog(self);
  hy_label_shelf_set(self->document, NULL);
}

/* A popover is made when it is first wanted, which keeps it out of the way of starting up. */
static void make_popover(GtkMenuButton *button, gpointer data) {
  HyPlotView *self = data;
  if (gtk_menu_button_get_popover(button))
    return;
  gtk_menu_button_set_popover(button, button == self->components_button
                                          ? hy_components_popover_new(self->explorer)
                                      : button == self->layers_button ? hy_layers_popover_new(self->explorer)
                                      : button == self->axes_button   ? hy_axes_popover_new(self->explorer)
                                                                      : hy_runs_popover_new(self->explorer));
}

/* GTK 4.8 keeps a popover that is open when its window goes, and then trips over it. */
static void close_popovers(HyPlotView *self) {
  gtk_menu_button_popdown(self->components_button);
  gtk_menu_button_popdown(self->layers_button);
  gtk_menu_button_popdown(self->axes_button);
  gtk_menu_button_popdown(self->runs_button);
}

static void hy_plot_view_dispose(GObject *object) {
  HyPlotView *self = HY_PLOT_VIEW(object);
  self->waiting_export = NULL;
  close_dialog(self);
  g_clear_pointer(&self->picture_menu, gtk_widget_unparent);
  gtk_widget_dispose_template(GTK_WIDGET(self), HY_TYPE_PLOT_VIEW);
  g_clear_object(&self->actions);
  g_clear_object(&self->explorer);
  G_OBJECT_CLASS(hy_plot_view_parent_class)->dispose(object);
}

static void hy_plot_view_class_init(HyPlotViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_plot_view_dispose;
  g_signal_new("changed", HY_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_css_name(widget_class, "plotview");
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/plot-view.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, toolbar);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, members_slot);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, components_label);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, fit_button);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, arc_tools);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, stale_badge);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, components_button);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, layers_button);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, axes_button);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, runs_button);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, pages);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, export_menu);
}

static void hy_plot_view_init(HyPlotView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  make_actions(self);
  self->picture_menu = hy_picture_menu_new(GTK_WIDGET(self));
  if (gtk_get_minor_version() < 22)
    g_signal_connect_object(self->toolbar, "unmap", G_CALLBACK(close_popovers), self, G_CONNECT_SWAPPED);
  gtk_menu_button_set_create_popup_func(self->components_button, make_popover, self, NULL);
  gtk_menu_button_set_create_popup_func(self->layers_button, make_popover, self, NULL);
  gtk_menu_button_set_create_popup_func(self->axes_button, make_popover, self, NULL);
  gtk_menu_button_set_create_popup_func(self->runs_button, make_popover, self, NULL);
}

static void on_notice(GtkWidget *self, const char *text) {
  hy_toast(self, "%s", text);
}

GtkWidget *hy_plot_view_new(HyDocument *document) {
  HyPlotView *self = g_object_new(HY_TYPE_PLOT_VIEW, NULL);
  self->document = document;
  self->explorer = hy_explorer_new(document);
  g_autoptr(GAction) camera = hy_camera_action_new(self->explorer);
  g_action_map_add_action(G_ACTION_MAP(self->actions), camera);
  self->arc_page = hy_arc_page_new(self->explorer);
  self->picture_page = hy_picture_page_new(self->explorer);
  adw_bin_set_child(self->members_slot, hy_view_switcher_new(self->explorer, HY_SWITCH_MEMBERS));
  GtkWidget *chips = hy_component_chips_new(self->explorer);
  gtk_box_prepend(GTK_BOX(self->arc_tools), chips);
  g_object_bind_property(chips, "visible", self->components_label, "visible",
                         G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
  gtk_stack_add_child(self->pages, self->arc_page);
  gtk_stack_add_child(self->pages, self->picture_page);
  hy_picture_menu_serve(self->picture_menu, GTK_WIDGET(self->pages), "");
  g_signal_connect_object(self->explorer, "changed", G_CALLBACK(sync_with_explorer), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->explorer, "changed", G_CALLBACK(resume_export), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object(self->arc_page, "caught-up", G_CALLBACK(resume_export), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->explorer, "notice", G_CALLBACK(on_notice), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "notify::busy", G_CALLBACK(on_busy_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "notify::stale", G_CALLBACK(sync_with_explorer), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "opened", G_CALLBACK(forget_exports), self, G_CONNECT_SWAPPED);
  sync_with_explorer(self);
  return GTK_WIDGET(self);
}

void hy_plot_view_add_page(HyPlotView *self, const char *name, GtkWidget *page) {
  g_return_if_fail(hy_view_kind_find(name));
  gtk_stack_add_named(self->pages, page, name);
  hy_picture_menu_serve(self->picture_menu, page, "");
  if (HY_IS_PLOT_PAGE(page))
    g_signal_connect_object(page, "caught-up", G_CALLBACK(resume_export), self, G_CONNECT_SWAPPED);
  sync_with_explorer(self);
}

void hy_plot_view_offer_exports(HyPlotView *self, GtkWidget *picture, const char *kind) {
  g_return_if_fail(hy_view_kind_find(kind));
  hy_picture_menu_serve(self->picture_menu, picture, hy_view_kind_find(kind)->name);
}

void hy_plot_view_move_toolbar(HyPlotView *self, GtkBox *row) {
  gtk_box_remove(GTK_BOX(gtk_widget_get_parent(self->toolbar)), self->toolbar);
  gtk_widget_set_hexpand(self->toolbar, TRUE);
  gtk_box_prepend(row, self->toolbar);
}

GtkWidget *hy_plot_view_new_switcher(HyPlotView *self) {
  return hy_view_switcher_new(self->explorer, HY_SWITCH_GROUPS);
}

void hy_plot_view_add_actions(HyPlotView *self, GActionMap *window) {
  g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(self->actions));
  for (guint i = 0; names[i]; i++)
    g_action_map_add_action(window, G_ACTION(find_action(self, names[i])));
}

const HyShortcut *hy_plot_view_shortcuts(void) {
  static const HyShortcut shortcuts[] = {
      {N_("Views"), N_("Overview"), "<Alt>1", "win.plot::overview"},
      {N_("Views"), N_("Flows against t"), "<Alt>2", "win.plot::flows"},
      {N_("Views"), N_("Jumps against j"), "<Alt>3", "win.plot::jumps"},
      {N_("Views"), N_("Hybrid arc in 3D"), "<Alt>4", "win.plot::hybrid"},
      {N_("Views"), N_("Phase portrait"), "<Alt>5", "win.plot::phase"},
      {N_("Views"), N_("Zeno view"), "<Alt>6", "win.plot::zeno"},
      {N_("Views"), N_("Hybrid time domain"), "<Alt>7", "win.plot::domain"},
      {N_("Views"), N_("Table of jumps"), "<Alt>8", "win.plot::table"},
      {N_("Views"), N_("Sweep"), "<Alt>9", "win.plot::sweep"},
      {N_("Plots"), N_("Fit to the data"), HY_PRIMARY "0", "win.fit"},
      {N_("Plots"), N_("Pin this run"), HY_PRIMARY "d", "win.pin"},
      {N_("Plots"), N_("Export the figure"), HY_PRIMARY "<Shift>e", "win.export-figure"},
      {N_("Plots"), N_("Copy the figure"), HY_PRIMARY "<Shift>c", "win.copy-figure"},
      {N_("In a Plot"), N_("Pan, or turn in 3D"), "Left Right Up Down", NULL},
      {N_("In a Plot"), N_("Pan in 3D"), "<Shift>Left <Shift>Right", NULL},
      {N_("In a Plot"), N_("Zoom"), "plus minus", NULL},
      {N_("In a Plot"), N_("Zoom the vertical axis"), "<Alt>plus <Alt>minus", NULL},
      {N_("In a Plot"), N_("Move the cursor"), HY_PRIMARY "Left " HY_PRIMARY "Right", NULL},
      {N_("In a Plot"), N_("Go to another panel"), HY_PRIMARY "Up " HY_PRIMARY "Down", NULL},
      {N_("In a Plot"), N_("Go through a bundle"), "Page_Up Page_Down", NULL},
      {N_("In a Plot"), N_("Mark the jump, or load the run"), "Return", NULL},
      {NULL},
  };
  return shortcuts;
}

GMenuModel *hy_plot_view_get_export_menu(HyPlotView *self) {
  return self->export_menu;
}

void hy_plot_view_open_csv(HyPlotView *self, GFile *file) {
  hy_data_import(GTK_WIDGET(self), self->explorer, file);
}

void hy_plot_view_store(HyPlotView *self, GVariantDict *workspace) {
  GVariant *runs = hy_explorer_store_runs(self->explorer), *labels = hy_label_shelf_get(self->document);
  if (runs)
    g_variant_dict_insert_value(workspace, "runs", runs);
  if (labels)
    g_variant_dict_insert_value(workspace, "labels", labels);
}

gboolean hy_plot_view_restore(HyPlotView *self, GVariant *workspace) {
  g_autoptr(GVariant) runs = g_variant_lookup_value(workspace, "runs", NULL);
  g_autoptr(GVariant) labels = g_variant_lookup_value(workspace, "labels", G_VARIANT_TYPE_VARDICT);
  hy_label_shelf_set(self->document, labels);
  if (runs)
    hy_explorer_restore_runs(self->explorer, runs);
  return runs != NULL;
}

void hy_plot_view_reset(HyPlotView *self) {
  forget_exports(self);
  hy_explorer_reset_runs(self->explorer);
}
