#include "app/explore/hy-arc-page.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-verifier.h"
#include "app/explore/hy-backdrop.h"
#include "app/explore/hy-camera-bar.h"
#include "app/explore/hy-jump-table.h"
#include "app/explore/hy-plot-area.h"
#include "app/explore/hy-readout.h"
#include "app/explore/hy-status-line.h"
#include "app/explore/hy-zeno-zoom.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-number.h"
#include "view/hy-arc-figure.h"
#include "view/hy-axis-keys.h"
#include "view/hy-picture-remarks.h"
#include "view/hy-view-kinds.h"

/* In pixels: from an arc that the pointer holds on to, and from one that it still finds. */
#define CLOSE 10.0
#define FAR 60.0
/* From a solution of a bundle, which a click then loads. */
#define ON_STRAND 4.0
#define STEPS_ACROSS 100
/* In a narrower page the Zeno slider gives way to the readout while the pointer is on a plot. */
#define ROOMY_WIDTH 800

struct _HyArcPage {
  GtkBox parent;
  HyPlotArea *area;
  HyCameraBar *camera_bar;
  GtkPaned *paned;
  HyJumpTable *table;
  HyStatusLine *status;
  GtkRevealer *zeno_revealer;
  HyZenoZoom *zeno_zoom;

  HyExplorer *explorer;
  HyDocument *document;
  HyPicture *picture; /* or NULL: that which was last described */
  HyArcFigure *figure;
  HyBackdrop *backdrop;
  double marked_j; /* before the marked jump, or NaN */
  int member;      /* of the bundle, which is pointed at; or -1 */
};

static void hy_arc_page_interface_init(HyPlotPageInterface *iface);
G_DEFINE_FINAL_TYPE_WITH_CODE(HyArcPage, hy_arc_page, GTK_TYPE_BOX,
                              G_IMPLEMENT_INTERFACE(HY_TYPE_PLOT_PAGE, hy_arc_page_interface_init))

/* NULL unless it has a row. */
static HyArc *main_arc(HyArcPage *self) {
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  return main && main->arc->n_rows > 0 ? main->arc : NULL;
}

/* Whether a drag in the plane is a box from which the bundle starts, and not one initial state. */
static gboolean drags_box(HyArcPage *self) {
  const HyView *view = hy_explorer_get_view(self->explorer);
  return view->bundle > 0 && view->bundlefrom[0];
}

/* NULL unless its solutions can be loaded. */
static const HyBundle *own_bundle(HyArcPage *self) {
  const HyBundle *bundle = hy_backdrop_get_bundle(self->backdrop);
  return bundle && bundle->solution->model == hy_document_get_model(self->document) ? bundle : NULL;
}

static gboolean has_member(HyArcPage *self, int member) {
  return member >= 0 && own_bundle(self) && (guint)member < own_bundle(self)->members->len;
}

static gboolean find_marked_jump(HyArcPage *self, gsize *jump) {
  const HyArc *arc = main_arc(self);
  double number = arc ? self->marked_j - hy_arc_j(arc, 0) : NAN;
  gboolean found = arc && number >= 0 && number < (double)arc->n_jumps;
  *jump = found ? (gsize)number : 0;
  return found;
}

static HyInstant read_instant(HyDocument *document, HyCursorKind kind) {
  HyInstant instant = {0};
  instant.shown = hy_document_get_cursor_of(document, kind, &instant.t, &instant.j);
  return instant;
}

static gboolean describe(HyPlotPage *page, HyFigure *figure) {
  HyArcPage *self = HY_ARC_PAGE(page);
  figure->has_marked_jump = find_marked_jump(self, &figure->marked_jump);
  figure->box_headroom = hy_camera_bar_get_headroom(self->camera_bar);
  figure->cursor = read_instant(self->document, HY_CURSOR_POINTER);
  figure->playhead = read_instant(self->document, HY_CURSOR_PLAYBACK);
  g_clear_pointer(&self->picture, hy_picture_free);
  self->picture = hy_explorer_new_picture(self->explorer);
  hy_backdrop_show(self->backdrop, self->picture);
  figure->has_marked_strand = has_member(self, self->member);
  figure->marked_strand = MAX(self->member, 0);
  gboolean has_figure = hy_arc_figure_describe(self->figure, self->picture, figure);
  if (!has_figure)
    hy_camera_bar_follow(self->camera_bar, NULL);
  return has_figure;
}

static void set_key(gpointer document, const char *key, const char *value) {
  hy_document_set_view(document, key, value);
}

static void set_view(HyPlotPage *page, const HyViewport *view) {
  HyFigure figure = {0};
  if (describe(page, &figure))
    hy_axis_keys_write(&figure, view, set_key, HY_ARC_PAGE(page)->document);
}

static gboolean is_against_t(const HyPanel *panel) {
  return panel && panel->n_axes == 2 && panel->axes[0].id == HY_AXIS_T;
}

static HyRange visible_times(const HyPlot *plot, const HyArc *arc) {
  for (guint i = 0; plot && i < hy_plot_panel_count(plot); i++)
    if (hy_plot_panel(plot, i)->axes[0].id == HY_AXIS_T)
      return hy_plot_panel(plot, i)->axes[0].range;
  return (HyRange){hy_arc_t(arc, 0), hy_arc_t(arc, arc->n_rows - 1)};
}

static char *dup_readout(HyArcPage *self) {
  const HyArc *arc = main_arc(self);
  if (!arc)
    return NULL;
  if (has_member(self, self->member))
    return hy_bundle_readout(own_bundle(self), self->member);
  g_autoptr(GArray) columns = hy_explorer_dup_columns(self->explorer);
  HyRange times = visible_times(hy_plot_area_get_last_plot(self->area), arc);
  double resolution = (times.high - times.low) / 1000, t, j;
  HyCursorKind cursor = hy_document_get_cursor(self->document, &t, &j);
  gsize jump;
  if (cursor != HY_CURSOR_POINTER && find_marked_jump(self, &jump))
    return hy_readout_jump(arc, columns, jump, resolution);
  return cursor != HY_CURSOR_NONE ? hy_readout_point(arc, columns, t, j, resolution) : NULL;
}

static const char *hint(HyArcPage *self) {
  g_autoptr(GArray) columns = hy_explorer_dup_columns(self->explorer);
  HyPlotKind kind = hy_explorer_get_view(self->explorer)->kind->plot;
  if (!hy_explorer_get_main(self->explorer) || hy_document_get_presenting(self->document))
    return NULL;
  if (hy_explorer_shows_state_plane(self->explorer) && drags_box(self))
    return _("Drag a box to start from · Click a solution to load it");
  if (hy_explorer_shows_state_plane(self->explorer))
    return _("Click or drag to set the initial state · Shift-drag to pan");
  if (kind == HY_PLOT_HYBRID || (kind == HY_PLOT_PHASE && columns->len == 3))
    return _("Drag to turn · Shift-drag to pan · Scroll to zoom");
  if (own_bundle(self))
    return _("Click a solution to load it · Drag to pan · Scroll to zoom");
  if (kind == HY_PLOT_OVERVIEW && gtk_widget_get_visible(GTK_WIDGET(self->camera_bar)))
    return _("Drag to turn or pan · Scroll to zoom");
  return _("Drag to pan · Scroll or right-drag to zoom");
}

static char *dup_problem(HyArcPage *self) {
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  g_autoptr(GArray) columns =
      hy_view_dup_columns(hy_explorer_get_view(self->explorer), main, HY_MAX_PLOTTED_COLUMNS + 1);
  if (columns->len > HY_MAX_PLOTTED_COLUMNS)
    return g_strdup_printf(_("Only the first %d components are plotted"), HY_MAX_PLOTTED_COLUMNS);
  /* The terms are the model's, and an arc from a file need not know them. */
  if (main && main->origin.solution && main->problem)
    return g_strdup(main->problem);
  g_autoptr(HyPicture) picture = hy_explorer_new_picture(self->explorer);
  g_autoptr(GPtrArray) problems = hy_view_problems_new();
  if (picture->solution && hy_view_has_bundle(picture->view))
    hy_bundle_setup_read(picture->view, picture->solution, problems);
  if (problems->len > 0)
    return g_strdup_printf(_("No bundle: %s"), ((const HyViewProblem *)problems->pdata[0])->message);
  g_auto(GStrv) remarks = hy_picture_remarks(picture);
  return g_strdup(remarks[0]);
}

static char *dup_note(HyArcPage *self) {
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  if (hy_backdrop_is_refining(self->backdrop))
    return g_strdup(_("Refining the heat map…"));
  /* The legend tells whether a candidate rises, but not where. */
  return main && main->lyapunov.rises && main->lyapunov.rises->len > 0
             ? hy_lyapunov_verdict(&main->lyapunov, main->arc)
             : NULL;
}

static void show_status(HyArcPage *self) {
  g_autofree char *readout = dup_readout(self);
  g_autofree char *problem = readout ? NULL : dup_problem(self);
  g_autofree char *note = dup_note(self);
  if (readout)
    hy_status_line_show(self->status, HY_STATUS_READOUT, readout);
  else if (problem)
    hy_status_line_show(self->status, HY_STATUS_WARNING, problem);
  else if (note)
    hy_status_line_show(self->status, HY_STATUS_NOTE, note);
  else
    hy_status_line_show(self->status, HY_STATUS_HINT, hint(self));
  gtk_revealer_set_reveal_child(self->zeno_revealer,
                                gtk_widget_get_width(GTK_WIDGET(self)) >= ROOMY_WIDTH ||
                                    hy_document_get_cursor(self->document, NULL, NULL) != HY_CURSOR_POINTER);
}

static void show_table(HyArcPage *self) {
  gboolean shown = g_str_equal(hy_explorer_get_view(self->explorer)->kind->name, "table");
  g_autoptr(GArray) columns = hy_explorer_dup_columns(self->explorer);
  int height = gtk_widget_get_height(GTK_WIDGET(self->paned));
  if (shown && !gtk_widget_get_visible(GTK_WIDGET(self->table)) && height > 0)
    gtk_paned_set_position(self->paned, height * 11 / 20);
  gtk_widget_set_visible(GTK_WIDGET(self->table), shown);
  hy_jump_table_set_arc(self->table, shown ? main_arc(self) : NULL, columns);
  gsize jump;
  hy_jump_table_select(self->table, find_marked_jump(self, &jump) ? jump : GTK_INVALID_LIST_POSITION);
}

static void redraw(HyArcPage *self) {
  hy_plot_area_invalidate(self->area);
  show_status(self);
}

static void refresh(HyArcPage *self) {
  show_table(self);
  redraw(self);
}

static void on_backdrop_changed(gpointer self) {
  redraw(self);
  g_signal_emit_by_name(self, "caught-up");
}

static void on_changed(HyArcPage *self) {
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    hy_backdrop_follow(self->backdrop);
  refresh(self);
}

static void laid_out(HyPlotPage *page, const HyPlot *plot) {
  hy_backdrop_cover(HY_ARC_PAGE(page)->backdrop, plot);
  hy_camera_bar_follow(HY_ARC_PAGE(page)->camera_bar, plot);
}

static gboolean is_behind(HyPlotPage *page) {
  return HY_ARC_PAGE(page)->backdrop && hy_backdrop_is_behind(HY_ARC_PAGE(page)->backdrop);
}

static void lend(HyPlotPage *page, HyPicture *picture) {
  hy_backdrop_lend(HY_ARC_PAGE(page)->backdrop, picture);
}

static void point_at_member(HyArcPage *self, int member) {
  if (member == self->member)
    return;
  self->member = member;
  redraw(self);
}

static gboolean browse(HyPlotPage *page, int steps) {
  HyArcPage *self = HY_ARC_PAGE(page);
  int count = own_bundle(self) ? (int)own_bundle(self)->members->len : 0;
  if (count > 0)
    point_at_member(self, self->member < 0 && steps < 0 ? count - 1 : (self->member + steps + count) % count);
  return count > 0;
}

/* -1 if there is none, or if an arc is as near. */
static int find_member(HyArcPage *self, const HyPlot *plot, HyPoint pixel) {
  HyPick pick;
  return own_bundle(self) && !hy_plot_pick(plot, pixel, ON_STRAND, &pick) &&
                 hy_plot_pick_strand(plot, pixel, ON_STRAND, &pick)
             ? (int)pick.trace
             : -1;
}

static void load_member(HyArcPage *self, int member) {
  g_autoptr(HySettings) settings = hy_settings_copy(hy_document_get_settings(self->document));
  hy_bundle_apply(own_bundle(self), member, settings);
  point_at_member(self, -1);
  hy_document_set_settings(self->document, settings);
}

static void mark_jump(HyArcPage *self, double j) {
  self->marked_j = j;
  refresh(self);
}

static void on_opened(HyArcPage *self) {
  hy_backdrop_clear(self->backdrop);
  mark_jump(self, NAN);
}

static void on_jump_selected(HyArcPage *self, guint jump) {
  const HyArc *arc = main_arc(self);
  mark_jump(self, arc && jump < arc->n_jumps ? hy_arc_j(arc, arc->jump_rows[jump]) : NAN);
}

/* Zooms to the flows on either side. */
static void on_jump_activated(HyArcPage *self, guint jump) {
  const HyArc *arc = main_arc(self);
  if (!arc || jump >= arc->n_jumps)
    return;
  double t = hy_arc_t(arc, arc->jump_rows[jump]);
  double reach = 1.25 * MAX(hy_arc_flow_length(arc, jump), hy_arc_flow_length(arc, jump + 1));
  HyViewport view = hy_plot_page_get_view(HY_PLOT_PAGE(self));
  hy_viewport_fit(&view);
  hy_viewport_set_range(&view, HY_AXIS_T, (HyRange){t - reach, t + reach});
  set_view(HY_PLOT_PAGE(self), &view);
}

/* Against t the cursor follows the pointer's t, however far the arc is. */
static gboolean find_instant(const HyPlot *plot, const HyArc *arc, HyPoint pixel, double *t, double *j) {
  const HyPanel *panel = hy_plot_panel_at(plot, pixel);
  HyPick pick;
  if (hy_plot_pick(plot, pixel, is_against_t(panel) ? CLOSE : FAR, &pick) &&
      (pick.trace == 0 || !is_against_t(panel))) {
    *t = pick.t;
    *j = pick.j;
    return pick.trace == 0;
  }
  if (!is_against_t(panel) || !hy_rect_contains(panel->area, pixel))
    return FALSE;
  double values[2];
  hy_panel_to_data(panel, pixel, values);
  gsize row = hy_arc_find_t(arc, values[0]);
  if (row == arc->n_rows || values[0] < hy_arc_t(arc, 0))
    return FALSE;
  *t = values[0];
  *j = hy_arc_j(arc, row);
  return TRUE;
}

static void point(HyPlotPage *page, const HyPlot *plot, const HyPoint *pixel) {
  HyArcPage *self = HY_ARC_PAGE(page);
  double t, j;
  if (!self->explorer)
    return;
  point_at_member(self, pixel ? find_member(self, plot, *pixel) : -1);
  if (pixel && self->member < 0 && main_arc(self) && find_instant(plot, main_arc(self), *pixel, &t, &j))
    hy_document_set_cursor(self->document, HY_CURSOR_POINTER, t, j);
  else
    hy_document_clear_cursor(self->document, HY_CURSOR_POINTER);
}

/* Moves by `dt` along the flow, stopping at its end; from there, through the jump. */
static void advance(const HyArc *arc, double dt, double *t, double *j) {
  gsize first = hy_arc_find_j(arc, *j), last = hy_arc_find_j(arc, *j + 1) - 1;
  if (dt > 0 ? *t < hy_arc_t(arc, last) : *t > hy_arc_t(arc, first))
    *t = CLAMP(*t + dt, hy_arc_t(arc, first), hy_arc_t(arc, last));
  else if (dt > 0 ? last + 1 < arc->n_rows : first > 0)
    *j += dt > 0 ? 1 : -1;
}

static void step(HyPlotPage *page, const HyPlot *plot, int steps) {
  HyArcPage *self = HY_ARC_PAGE(page);
  const HyArc *arc = main_arc(self);
  if (!arc)
    return;
  point_at_member(self, -1);
  HyRange times = visible_times(plot, arc);
  double t = times.low, j = hy_arc_j(arc, MIN(hy_arc_find_t(arc, t), arc->n_rows - 1));
  double at_t, at_j, dt = MAX((times.high - times.low) / STEPS_ACROSS, G_MINDOUBLE);
  if (hy_document_get_cursor(self->document, &at_t, &at_j) == HY_CURSOR_NONE) {
    steps = 0;
  } else {
    t = at_t;
    j = at_j;
  }
  HyArcPlace place = hy_arc_locate(arc, t, j);
  t = hy_arc_value_at(arc, place, HY_ARC_T);
  j = hy_arc_j(arc, place.row);
  for (int i = 0; i < ABS(steps); i++)
    advance(arc, steps > 0 ? dt : -dt, &t, &j);
  hy_document_set_cursor(self->document, HY_CURSOR_POINTER, t, j);
}

static gboolean takes_drag(HyPlotPage *page, const HyPlot *plot, HyPoint pixel) {
  HyArcPage *self = HY_ARC_PAGE(page);
  const HyPanel *panel = hy_plot_panel_at(plot, pixel);
  return panel && panel->kind == HY_PLOT_PHASE && hy_rect_contains(panel->area, pixel) &&
         hy_explorer_shows_state_plane(self->explorer) &&
         hy_explorer_get_main(self->explorer)->origin.solution->model ==
             hy_document_get_model(self->document);
}

/* The roundest number within half a pixel, so that a click on an axis gives exactly zero. */
static double round_to_pixel(double value, double pixel) {
  double unit = pow(10, floor(log10(fabs(pixel)))), rounded = value;
  for (int i = 1; i >= 0; i--) {
    double grain = unit * pow(10, i);
    rounded = round(value / grain) * grain;
    if (fabs(rounded - value) <= fabs(pixel) / 2)
      break;
  }
  return hy_number_parse(HY_ROUNDED(rounded, 15), &rounded) && isfinite(rounded) ? rounded + 0.0 : value;
}

/* The values of the plane's states at a pixel. One that has named values takes the nearest. */
static void read_states(HyArcPage *self, const HyPanel *panel, HyPoint pixel, double values[2]) {
  g_autoptr(GArray) states = hy_explorer_dup_columns(self->explorer);
  double beside[2];
  hy_panel_to_data(panel, pixel, values);
  hy_panel_to_data(panel, (HyPoint){pixel.x + 1, pixel.y + 1}, beside);
  for (guint i = 0; i < 2; i++) {
    GStrv names = (GStrv)hy_arc_value_names(main_arc(self), g_array_index(states, guint, i));
    values[i] = names ? CLAMP(round(values[i]), 1, g_strv_length(names))
                      : round_to_pixel(values[i], beside[i] - values[i]);
  }
}

/* Axes that followed the new solutions would slip away from under the pointer. */
static void fix_axes(HyArcPage *self, const HyPanel *panel) {
  HyViewport view = hy_plot_page_get_view(HY_PLOT_PAGE(self));
  for (guint i = 0; i < 2; i++)
    hy_viewport_set_range(&view, panel->axes[i].id, panel->axes[i].range);
  set_view(HY_PLOT_PAGE(self), &view);
}

static void set_initial_state(HyArcPage *self, const HyPanel *panel, HyPoint pixel) {
  g_autoptr(GArray) states = hy_explorer_dup_columns(self->explorer);
  double values[2];
  read_states(self, panel, pixel, values);
  fix_axes(self, panel);
  for (guint i = 0; i < 2; i++)
    hy_document_set_value(self->document, HY_SLOT_INITIAL_STATE, g_array_index(states, guint, i), values[i]);
}

static void set_box(HyArcPage *self, const HyPanel *panel, HyPoint start, HyPoint end) {
  g_autoptr(GArray) states = hy_explorer_dup_columns(self->explorer);
  double from[2], to[2];
  read_states(self, panel, start, from);
  read_states(self, panel, end, to);
  HyRange sides[2];
  for (guint i = 0; i < 2; i++)
    sides[i] = (HyRange){fmin(from[i], to[i]), fmax(from[i], to[i])};
  g_autofree char *box =
      hy_bundle_format_box(hy_document_get_model(self->document)->system, (const guint *)states->data, sides);
  fix_axes(self, panel);
  hy_plot_area_set_selection(self->area, &(HyRect){start.x, start.y, end.x - start.x, end.y - start.y});
  hy_document_set_view(self->document, "bundlefrom", box);
}

static void drag(HyPlotPage *page, const HyPlot *plot, HyPoint start, HyPoint pixel) {
  HyArcPage *self = HY_ARC_PAGE(page);
  if (!main_arc(self) || !takes_drag(page, plot, start))
    return;
  const HyPanel *panel = hy_plot_panel_at(plot, start);
  HyRect area = panel->area;
  if (drags_box(self))
    set_box(
        self, panel, start,
        (HyPoint){CLAMP(pixel.x, area.x, area.x + area.width), CLAMP(pixel.y, area.y, area.y + area.height)});
  else if (hy_rect_contains(area, pixel))
    set_initial_state(self, panel, pixel);
}

/* The j before the jump at the nearer end of a flow, or NaN if there are no jumps. */
static double nearest_jump(const HyArc *arc, double t, double j) {
  if (arc->n_jumps == 0)
    return NAN;
  HyArcPlace place = hy_arc_locate(arc, t, j);
  j = hy_arc_j(arc, place.row);
  gsize first = hy_arc_find_j(arc, j), last = hy_arc_find_j(arc, j + 1) - 1;
  gboolean before = last + 1 == arc->n_rows || t - hy_arc_t(arc, first) < hy_arc_t(arc, last) - t;
  return first > 0 && before ? j - 1 : j;
}

static void click(HyPlotPage *page, const HyPlot *plot, const HyPoint *pixel) {
  HyArcPage *self = HY_ARC_PAGE(page);
  const HyArc *arc = main_arc(self);
  const HyPanel *first = hy_plot_panel_count(plot) > 0 ? hy_plot_panel(plot, 0) : NULL;
  if (!arc || !first)
    return;
  int member = pixel ? find_member(self, plot, *pixel) : self->member;
  if (has_member(self, member)) {
    load_member(self, member);
    return;
  }
  if (pixel && takes_drag(page, plot, hy_rect_center(first->area))) {
    if (hy_rect_contains(first->area, *pixel))
      set_initial_state(self, first, *pixel);
    return;
  }
  HyPick pick = {0};
  gboolean found = pixel ? hy_plot_pick(plot, *pixel, CLOSE, &pick) && pick.trace == 0
                         : hy_document_get_cursor(self->document, &pick.t, &pick.j) != HY_CURSOR_NONE;
  mark_jump(self, found ? nearest_jump(arc, pick.t, pick.j) : NAN);
}

/* Scrolling near the line of the Zeno time keeps that line in place. */
static HyPoint aim(HyPlotPage *page, const HyPlot *plot, HyPoint pixel) {
  const HyArc *arc = main_arc(HY_ARC_PAGE(page));
  const HyPanel *panel = hy_plot_panel_at(plot, pixel);
  if (!arc || arc->zeno.kind != HY_ZENO_ACCUMULATION || !is_against_t(panel))
    return pixel;
  double x = hy_panel_to_pixel(panel, (double[]){arc->zeno.time, panel->axes[1].range.low}).x;
  HyPoint on_line = {x, pixel.y};
  return fabs(x - pixel.x) < CLOSE && hy_rect_contains(panel->area, on_line) ? on_line : pixel;
}

static void hy_arc_page_interface_init(HyPlotPageInterface *iface) {
  iface->describe = describe;
  iface->set_view = set_view;
  iface->point = point;
  iface->step = step;
  iface->click = click;
  iface->takes_drag = takes_drag;
  iface->drag = drag;
  iface->browse = browse;
  iface->laid_out = laid_out;
  iface->aim = aim;
  iface->is_behind = is_behind;
  iface->lend = lend;
}

static void hy_arc_page_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(hy_arc_page_parent_class)->map(widget);
  hy_backdrop_follow(HY_ARC_PAGE(widget)->backdrop);
}

/* Nobody sees what more would be solved. An export that waits for it solves it by itself. */
static void hy_arc_page_unmap(GtkWidget *widget) {
  GTK_WIDGET_CLASS(hy_arc_page_parent_class)->unmap(widget);
  hy_backdrop_clear(HY_ARC_PAGE(widget)->backdrop);
}

static void hy_arc_page_dispose(GObject *object) {
  g_clear_pointer(&HY_ARC_PAGE(object)->backdrop, hy_backdrop_free);
  g_clear_object(&HY_ARC_PAGE(object)->explorer);
  gtk_widget_dispose_template(GTK_WIDGET(object), HY_TYPE_ARC_PAGE);
  G_OBJECT_CLASS(hy_arc_page_parent_class)->dispose(object);
}

static void hy_arc_page_finalize(GObject *object) {
  hy_arc_figure_free(HY_ARC_PAGE(object)->figure);
  g_clear_pointer(&HY_ARC_PAGE(object)->picture, hy_picture_free);
  G_OBJECT_CLASS(hy_arc_page_parent_class)->finalize(object);
}

static void hy_arc_page_class_init(HyArcPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_arc_page_dispose;
  G_OBJECT_CLASS(klass)->finalize = hy_arc_page_finalize;
  widget_class->map = hy_arc_page_map;
  widget_class->unmap = hy_arc_page_unmap;
  g_type_ensure(HY_TYPE_PLOT_AREA);
  g_type_ensure(HY_TYPE_CAMERA_BAR);
  g_type_ensure(HY_TYPE_STATUS_LINE);
  g_type_ensure(HY_TYPE_JUMP_TABLE);
  g_type_ensure(HY_TYPE_ZENO_ZOOM);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/arc-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyArcPage, area);
  gtk_widget_class_bind_template_child(widget_class, HyArcPage, camera_bar);
  gtk_widget_class_bind_template_child(widget_class, HyArcPage, paned);
  gtk_widget_class_bind_template_child(widget_class, HyArcPage, table);
  gtk_widget_class_bind_template_child(widget_class, HyArcPage, status);
  gtk_widget_class_bind_template_child(widget_class, HyArcPage, zeno_revealer);
  gtk_widget_class_bind_template_child(widget_class, HyArcPage, zeno_zoom);
  gtk_widget_class_bind_template_callback(widget_class, on_jump_selected);
  gtk_widget_class_bind_template_callback(widget_class, on_jump_activated);
}

static void hy_arc_page_init(HyArcPage *self) {
  self->figure = hy_arc_figure_new(HY_MAX_PLOTTED_COLUMNS);
  self->marked_j = NAN;
  self->member = -1;
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *hy_arc_page_new(HyExplorer *explorer) {
  HyArcPage *self = g_object_new(HY_TYPE_ARC_PAGE, NULL);
  self->explorer = g_object_ref(explorer);
  self->document = hy_explorer_get_document(explorer);
  self->backdrop = hy_backdrop_new(explorer, on_backdrop_changed, self);
  hy_plot_area_attach(self->area, HY_PLOT_PAGE(self), self->document);
  hy_zeno_zoom_attach(self->zeno_zoom, explorer);
  g_signal_connect_object(explorer, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->camera_bar, "notify::visible", G_CALLBACK(show_status), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "cursor-changed", G_CALLBACK(redraw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "notify::presenting", G_CALLBACK(redraw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(hy_verifier_of(self->document), "differs", G_CALLBACK(redraw), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
  refresh(self);
  return GTK_WIDGET(self);
}
