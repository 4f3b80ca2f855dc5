#include "app/explore/hy-plot-view.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-arc-page.h"
#include "app/explore/hy-axes-popover.h"
#include "app/explore/hy-components-popover.h"
#include "app/explore/hy-data-export.h"
#include "app/explore/hy-data-import.h"
#include "app/explore/hy-figure-dialog.h"
#include "app/explore/hy-figure-texture.h"
#include "app/explore/hy-plot-switcher.h"
#include "app/explore/hy-runs-popover.h"
#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-toast.h"
#include "app/widgets/hy-widgets.h"
#include "view/hy-view-kinds.h"

/* Copies have this many pixels for each one on the screen. */
#define CLIPBOARD_SCALE 2
/* A solve that is done within this is not worth a word. */
#define SOLVE_PATIENCE (200 * G_TIME_SPAN_MILLISECOND)

typedef void (*Command)(HyPlotView *self);

struct _HyPlotView {
  AdwBin parent;
  HyPlotSwitcher *switcher;
  GtkWidget *toolbar, *arc_tools, *stale_badge;
  GtkMenuButton *components_button, *axes_button, *runs_button;
  GtkStack *pages;
  GMenuModel *export_menu;

  HyDocument *document;
  HyExplorer *explorer;
  GtkWidget *arc_page, *picture_page;
  GSimpleActionGroup *actions;
  HyFigureDialog *dialog; /* weak */
  GVariant *figure_setup; /* or NULL: what the dialog is to start from */
  Command waiting_export; /* or NULL */
};

G_DEFINE_FINAL_TYPE(HyPlotView, hy_plot_view, ADW_TYPE_BIN)

static void offer_view(HyPlotView *self, const HyViewKind *kind) {
  hy_plot_switcher_add(self->switcher, kind->name, g_dpgettext2(GETTEXT_PACKAGE, "view", kind->title),
                       _(kind->description));
}

/* NULL while the picture page is in sight. */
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
    hy_document_set_view(self->document, "plot", view == hy_view_kind_at(0) ? NULL : view->name);
}

static void on_fit(HyPlotView *self) {
  hy_plot_page_fit(shown_page(self));
}

/* A value that was typed without Enter counts too. */
static void take_in_typing(HyPlotView *self) {
  hy_apply_typing(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
  hy_document_settle(self->document, SOLVE_PATIENCE);
}

static void announce_change(HyPlotView *self) {
  g_signal_emit_by_name(self, "changed");
}

static void on_pin(HyPlotView *self) {
  take_in_typing(self);
  hy_explorer_pin(self->explorer);
}

static void on_open_csv(HyPlotView *self) {
  hy_data_import(GTK_WIDGET(self), self->explorer, NULL);
}

static gboolean describe_for_paper(HyPlotView *self, HyFigure *figure) {
  GtkWidget *page = GTK_WIDGET(self->pages);
  *figure = (HyFigure){.width = MAX(gtk_widget_get_width(page), 320),
                       .height = MAX(gtk_widget_get_height(page), 240),
                       .scale = CLIPBOARD_SCALE,
                       .theme = HY_THEME_PRINT};
  if (shown_page(self) && hy_plot_page_describe(shown_page(self), figure))
    return TRUE;
  hy_toast(GTK_WIDGET(self), _("There is no figure to export"));
  return FALSE;
}

static void on_export_figure(HyPlotView *self) {
  HyFigure figure;
  if (!describe_for_paper(self, &figure))
    return;
  if (!self->dialog) {
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
    g_set_weak_pointer(&self->dialog, hy_figure_dialog_new(window, self->document, self->figure_setup));
    g_signal_connect_object(self->dialog, "hide", G_CALLBACK(announce_change), self, G_CONNECT_SWAPPED);
  }
  hy_figure_dialog_present(self->dialog, &figure);
}

static void on_copy_figure(HyPlotView *self) {
  HyFigure figure;
  if (describe_for_paper(self, &figure))
    hy_figure_to_clipboard(&figure, self->document);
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

static const struct {
  const char *name;
  Command activate;
  gboolean needs_arc, exports;
} commands[] = {
    {"fit", on_fit, TRUE},
    {"pin", on_pin, TRUE},
    {"open-csv", on_open_csv, FALSE},
    {"export-figure", on_export_figure, TRUE, TRUE},
    {"copy-figure", on_copy_figure, TRUE, TRUE},
    {"export-csv", on_export_csv, TRUE, TRUE},
    {"export-grid", on_export_grid, TRUE, TRUE},
    {"export-jumps", on_export_jumps, TRUE, TRUE},
    {"export-mat", on_export_mat, TRUE, TRUE},
};

/* What is exported must be the solution of the model and the values as they are now. */
static void resume_export(HyPlotView *self) {
  if (!self->waiting_export || hy_explorer_is_behind(self->explorer))
    return;
  Command export = self->waiting_export;
  self->waiting_export = NULL;
  const HyPlotRun *current = hy_explorer_get_runs(self->explorer)->pdata[0];
  gboolean has_error = hy_document_get_stale(self->document) || hy_document_get_inputs_error(self->document);
  if (hy_plot_run_is_shown(hy_explorer_get_runs(self->explorer), 0, hy_explorer_get_view(self->explorer)) &&
      current->origin.arc && has_error)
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

static void start_export(HyPlotView *self, Command export) {
  gboolean is_figure = export == on_export_figure || export == on_copy_figure;
  self->waiting_export = NULL;
  if (is_figure && GTK_WIDGET(shown_page(self)) != self->arc_page) {
    export(self);
    return;
  }
  take_in_typing(self);
  self->waiting_export = export;
  resume_export(self);
  if (self->waiting_export)
    hy_toast(GTK_WIDGET(self), _("The export starts as soon as the solution is ready"));
}

static void on_command(HyPlotView *self, GVariant *parameter, GAction *action) {
  guint i = 0;
  while (!g_str_equal(commands[i].name, g_action_get_name(action)))
    i++;
  if (commands[i].exports)
    start_export(self, commands[i].activate);
  else
    commands[i].activate(self);
}

/* The window's copies of the actions may outlive the view, so each handler goes with it. */
static void make_actions(HyPlotView *self) {
  self->actions = g_simple_action_group_new();
  g_autoptr(GSimpleAction) plot = g_simple_action_new_stateful(
      "plot", G_VARIANT_TYPE_STRING, g_variant_new_string(hy_view_kind_at(0)->name));
  g_signal_connect_object(plot, "change-state", G_CALLBACK(on_plot), self, G_CONNECT_SWAPPED);
  g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(plot));
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(GSimpleAction) action = g_simple_action_new(commands[i].name, NULL);
    g_signal_connect_object(action, "activate", G_CALLBACK(on_command), self, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
  }
  gtk_widget_insert_action_group(self->toolbar, "plots", G_ACTION_GROUP(self->actions));
}

static void sync_with_explorer(HyPlotView *self) {
  const HyViewKind *view = hy_explorer_get_view(self->explorer)->kind;
  GtkWidget *page = gtk_stack_get_child_by_name(self->pages, view->name);
  if (!page)
    page = view->traits & HY_VIEW_OF_ARCS ? self->arc_page : self->picture_page;
  gtk_stack_set_visible_child(self->pages, page);
  gtk_widget_set_visible(self->arc_tools, page == self->arc_page);
  g_simple_action_set_state(find_action(self, "plot"), g_variant_new_string(view->name));

  gboolean has_arc = hy_explorer_get_main(self->explorer) != NULL;
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    g_simple_action_set_enabled(find_action(self, commands[i].name), has_arc || !commands[i].needs_arc);
  g_simple_action_set_enabled(find_action(self, "fit"), has_arc && shown_page(self));
  gtk_widget_set_sensitive(GTK_WIDGET(self->components_button), has_arc);
  gtk_widget_set_sensitive(GTK_WIDGET(self->axes_button), has_arc);
  gtk_widget_set_visible(self->stale_badge, has_arc && hy_document_get_stale(self->document));
  announce_change(self);
}

/* Titles and labels that were typed belong to one model. */
static void forget_dialog(HyPlotView *self) {
  GtkWindow *dialog = GTK_WINDOW(self->dialog);
  self->waiting_export = NULL;
  g_clear_pointer(&self->figure_setup, g_variant_unref);
  g_clear_weak_pointer(&self->dialog);
  if (dialog)
    gtk_window_destroy(dialog);
}

/* A popover is made when it is first wanted, which keeps it out of the way of starting up. */
static void make_popover(GtkMenuButton *button, gpointer data) {
  HyPlotView *self = data;
  if (gtk_menu_button_get_popover(button))
    return;
  gtk_menu_button_set_popover(button, button == self->components_button
                                          ? hy_components_popover_new(self->explorer)
                                      : button == self->axes_button ? hy_axes_popover_new(self->explorer)
                                                                    : hy_runs_popover_new(self->explorer));
}

/* GTK keeps a popover that is open when its window goes, and then trips over it. */
static void close_popovers(HyPlotView *self) {
  gtk_menu_button_popdown(self->components_button);
  gtk_menu_button_popdown(self->axes_button);
  gtk_menu_button_popdown(self->runs_button);
}

static void hy_plot_view_dispose(GObject *object) {
  HyPlotView *self = HY_PLOT_VIEW(object);
  forget_dialog(self);
  gtk_widget_dispose_template(GTK_WIDGET(self), HY_TYPE_PLOT_VIEW);
  g_clear_object(&self->actions);
  g_clear_object(&self->explorer);
  G_OBJECT_CLASS(hy_plot_view_parent_class)->dispose(object);
}

static void hy_plot_view_class_init(HyPlotViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_plot_view_dispose;
  g_signal_new("changed", HY_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure(HY_TYPE_PLOT_SWITCHER);
  gtk_widget_class_set_css_name(widget_class, "plotview");
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/plot-view.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, toolbar);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, switcher);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, arc_tools);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, stale_badge);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, components_button);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, axes_button);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, runs_button);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, pages);
  gtk_widget_class_bind_template_child(widget_class, HyPlotView, export_menu);
}

static void hy_plot_view_init(HyPlotView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  make_actions(self);
  g_signal_connect_object(self->toolbar, "unmap", G_CALLBACK(close_popovers), self, G_CONNECT_SWAPPED);
  for (guint i = 0; hy_view_kind_at(i); i++)
    offer_view(self, hy_view_kind_at(i));
  gtk_menu_button_set_create_popup_func(self->components_button, make_popover, self, NULL);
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
  self->arc_page = hy_arc_page_new(self->explorer);
  self->picture_page = hy_picture_page_new(self->explorer);
  gtk_stack_add_child(self->pages, self->arc_page);
  gtk_stack_add_child(self->pages, self->picture_page);
  g_signal_connect_object(self->explorer, "changed", G_CALLBACK(sync_with_explorer), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->explorer, "changed", G_CALLBACK(resume_export), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object(self->explorer, "notice", G_CALLBACK(on_notice), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "notify::busy", G_CALLBACK(on_busy_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "notify::stale", G_CALLBACK(sync_with_explorer), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "opened", G_CALLBACK(forget_dialog), self, G_CONNECT_SWAPPED);
  sync_with_explorer(self);
  return GTK_WIDGET(self);
}

void hy_plot_view_add_page(HyPlotView *self, const char *name, GtkWidget *page) {
  g_return_if_fail(hy_view_kind_find(name) && HY_IS_PLOT_PAGE(page));
  gtk_stack_add_named(self->pages, page, name);
  sync_with_explorer(self);
}

HyPicturePage *hy_plot_view_get_picture_page(HyPlotView *self) {
  return HY_PICTURE_PAGE(self->picture_page);
}

void hy_plot_view_move_toolbar(HyPlotView *self, GtkBox *column) {
  gtk_box_remove(GTK_BOX(gtk_widget_get_parent(self->toolbar)), self->toolbar);
  gtk_box_prepend(column, self->toolbar);
  /* GTK tells the buttons that their actions are gone when the widget that has them leaves its parent. */
  gtk_widget_insert_action_group(self->toolbar, "plots", G_ACTION_GROUP(self->actions));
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
      {N_("Plots"), N_("Fit to the data"), "<Control>0", "win.fit"},
      {N_("Plots"), N_("Pin this run"), "<Control>d", "win.pin"},
      {N_("Plots"), N_("Export the figure"), "<Control><Shift>e", "win.export-figure"},
      {N_("Plots"), N_("Copy the figure"), "<Control><Shift>c", "win.copy-figure"},
      {N_("In a Plot"), N_("Pan, or turn in 3D"), "Left Right Up Down", NULL},
      {N_("In a Plot"), N_("Pan in 3D"), "<Shift>Left <Shift>Right", NULL},
      {N_("In a Plot"), N_("Zoom"), "plus minus", NULL},
      {N_("In a Plot"), N_("Zoom the vertical axis"), "<Alt>plus <Alt>minus", NULL},
      {N_("In a Plot"), N_("Move the cursor"), "<Control>Left <Control>Right", NULL},
      {N_("In a Plot"), N_("Go to another panel"), "<Control>Up <Control>Down", NULL},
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
  GVariant *runs = hy_explorer_store_runs(self->explorer);
  GVariant *figure = self->dialog ? hy_figure_dialog_store(self->dialog) : self->figure_setup;
  if (runs)
    g_variant_dict_insert_value(workspace, "runs", runs);
  if (figure)
    g_variant_dict_insert_value(workspace, "figure", figure);
}

gboolean hy_plot_view_restore(HyPlotView *self, GVariant *workspace) {
  g_autoptr(GVariant) runs = g_variant_lookup_value(workspace, "runs", NULL);
  forget_dialog(self);
  self->figure_setup = g_variant_lookup_value(workspace, "figure", G_VARIANT_TYPE_VARDICT);
  if (runs)
    hy_explorer_restore_runs(self->explorer, runs);
  return runs != NULL;
}

void hy_plot_view_reset(HyPlotView *self) {
  forget_dialog(self);
  hy_explorer_reset_runs(self->explorer);
}
