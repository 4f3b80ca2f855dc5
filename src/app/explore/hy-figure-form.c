#include "app/explore/hy-figure-form.h"

#include <glib/gi18n-lib.h>

#include "playback/hy-movie.h"
#include "playback/hy-timeline.h"
#include "type/hy-label.h"
#include "view/hy-arc-figure.h"
#include "view/hy-view-kinds.h"

/* What a row needs the picture to be or to have: any one of these will do. */
typedef enum {
  ALWAYS = 1 << 0,
  STILL = 1 << 1,
  MOVIE = 1 << 2,
  MOVIE_WITH_SCENE = 1 << 3,
  PLOT = 1 << 4,
  ARCS = 1 << 5,
  TRACES = 1 << 6,    /* of arcs, or a fan */
  ONE_COLOR = 1 << 7, /* for each run, or for the points of a sweep */
  PORTRAIT = 1 << 8,
  LEVEL_AXIS = 1 << 9,
  UPRIGHT_AXIS = 1 << 10,
  COLOR_BAR = 1 << 11,
  ZENO_MARK = 1 << 12,
  PLAYS = 1 << 13,
} Needs;

typedef struct {
  Needs needs;
  HyKeyRowSpec spec;
} Line;

#define AT(member) offsetof(HyView, member)
#define OF_RUN(member) AT(runs[0].member), sizeof(HyViewRun)
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const line_names[] = {
    [HY_LINE_AUTO] = N_("Automatic"), [HY_LINE_SOLID] = N_("Solid"), [HY_LINE_DASHED] = N_("Dashed"),
    [HY_LINE_DOTTED] = N_("Dotted"),  [HY_LINE_NONE] = N_("None"),   NULL};
static const char *const marker_names[] = {
    [HY_MARKER_AUTO] = N_("Automatic"),  [HY_MARKER_DISC] = N_("Disc"),
    [HY_MARKER_RING] = N_("Ring"),       [HY_MARKER_SQUARE] = N_("Square"),
    [HY_MARKER_DIAMOND] = N_("Diamond"), [HY_MARKER_CROSS] = N_("Cross"),
    [HY_MARKER_NONE] = N_("None"),       NULL};

static const Line movie_lines[] = {
    {MOVIE_WITH_SCENE,
     {"movie", N_("Shows"), &hy_word_control, AT(movie),
      .choices = LIST(N_("Plots"), N_("Scene"), N_("Both"))}},
    {MOVIE,
     {"duration", N_("Length in seconds"), &hy_number_control, AT(duration), .number = {0.1, 3600, 1, 1}}},
    {MOVIE,
     {"fps", N_("Frames a second"), &hy_number_control, AT(fps),
      .number = {HY_MOVIE_MIN_FPS, HY_MOVIE_MAX_FPS, 5, 1}}},
    {0},
};

static const Line paper_lines[] = {
    {ALWAYS,
     {"layout", N_("Layout"), &hy_word_control, AT(layout),
      .choices = LIST(N_("Report"), N_("Journal column"), N_("Journal page"), N_("Slide, 16:9")),
      .presets = LIST("size", "dpi", "fontsize", "linewidth")}},
    {ALWAYS, {"size", N_("Unit"), &hy_unit_control, AT(size.unit)}},
    {ALWAYS, {"size", N_("Width"), &hy_side_control, AT(size.width)}},
    {ALWAYS, {"size", N_("Height"), &hy_side_control, AT(size.height)}},
    {STILL, {"dpi", N_("Dots per inch"), &hy_number_control, AT(dpi), .number = {1, 10000, 50, 1}}},
    {MOVIE, {"dpi", N_("Dots per inch"), &hy_number_control, AT(movie_dpi), .number = {1, 10000, 50, 1}}},
    {0},
};

static const Line style_lines[] = {
    {ALWAYS, {"font", N_("Font"), &hy_font_control}},
    {ALWAYS,
     {"fontsize", N_("Font size in points"), &hy_number_control, AT(fontsize),
      .number = {1, 150, 1, 1, HY_PIXELS_PER_INCH / 72}}},
    {ALWAYS,
     {"linewidth", N_("Line thickness"), &hy_number_control, AT(linewidth), .number = {0.1, 10, 0.1, 2}}},
    {ALWAYS, {"grayscale", N_("Greyscale"), &hy_flag_control, AT(grayscale)}},
    {PLOT,
     {"legend", N_("Legend"), &hy_word_control, AT(legend),
      .choices = LIST(N_("Automatic"), N_("Shown"), N_("Hidden"))}},
    {PLOT,
     {"legendplace", N_("Place of the legend"), &hy_word_control, AT(legendplace),
      .choices = LIST(N_("Above"), N_("Below"), N_("Top left"), N_("Top right"), N_("Bottom left"),
                      N_("Bottom right"))}},
    {PLOT, {"grid", N_("Grid"), &hy_flag_control, AT(grid), .is_usually_on = TRUE}},
    {PORTRAIT, {"equal", N_("Equal axes"), &hy_flag_control, AT(equal)}},
    {ZENO_MARK,
     {"markzeno", N_("Mark the Zeno time"), &hy_flag_control, AT(markzeno), .is_usually_on = TRUE}},
    {ARCS, {"verify", N_("Verify the solution"), &hy_flag_control, AT(verify), .is_usually_on = TRUE}},
    {0},
};

static const Line text_lines[] = {
    {PLOT | PLAYS, {"title", N_("Title"), &hy_label_control, AT(title)}},
    {LEVEL_AXIS, {"xlabel", N_("Horizontal axis"), &hy_label_control, AT(xlabel)}},
    {UPRIGHT_AXIS, {"ylabel", N_("Vertical axis"), &hy_label_control, AT(ylabel)}},
    {COLOR_BAR, {"colorlabel", N_("Colour bar"), &hy_label_control, AT(colorlabel)}},
    {0},
};

static const HyKeyRowSpec panel_label = {"label", NULL, &hy_label_control, AT(labels), sizeof(char *)};
static const HyKeyRowSpec portrait_labels[] = {{"xlabel", NULL, &hy_label_control, AT(xlabel)},
                                               {"ylabel", NULL, &hy_label_control, AT(ylabel)},
                                               {"zlabel", NULL, &hy_label_control, AT(zlabel)}};

static const Line run_lines[] = {
    {ARCS, {"name", N_("Name in the legend"), &hy_label_control, OF_RUN(name)}},
    {ONE_COLOR, {"flowcolor", N_("Colour"), &hy_color_control, OF_RUN(style.flow_color)}},
    {ARCS, {"jumpcolor", N_("Colour of jumps"), &hy_color_control, OF_RUN(style.jump_color)}},
    {TRACES, {"flowline", N_("Line of flows"), &hy_word_control, OF_RUN(style.flow_line), line_names}},
    {TRACES, {"jumpline", N_("Line of jumps"), &hy_word_control, OF_RUN(style.jump_line), line_names}},
    {TRACES,
     {"startmarker", N_("Marker before a jump"), &hy_word_control, OF_RUN(style.start_marker), marker_names}},
    {TRACES,
     {"endmarker", N_("Marker after a jump"), &hy_word_control, OF_RUN(style.end_marker), marker_names}},
    {0},
};

typedef struct {
  GtkBox *column;
  HyExplorer *explorer;
  const HyView *view;
  const HyDerived *main; /* or NULL */
  Needs met;
  GPtrArray *rows;
} Form;

static Needs needs_met_by_arcs(const HyView *view, const HyDerived *main) {
  g_autoptr(GArray) columns = hy_view_dup_columns(view, main, 2);
  const HyPlotKindInfo *plot = hy_plot_kind_info(view->kind->plot);
  Needs met = PLOT | ARCS | TRACES | ONE_COLOR | (view->color[0] || view->heat[0] ? COLOR_BAR : 0) |
              (main && main->arc->zeno.kind != HY_ZENO_NONE ? ZENO_MARK : 0);
  if (plot->columns == HY_COLUMNS_AS_AXES)
    return met | (columns->len > 1 ? PORTRAIT : LEVEL_AXIS | UPRIGHT_AXIS);
  gboolean has_one_upright_axis = view->kind->plot == HY_PLOT_DOMAIN || view->ylabel ||
                                  (plot->columns == HY_COLUMNS_AS_PANELS && view->overlay);
  return met | LEVEL_AXIS | (has_one_upright_axis ? UPRIGHT_AXIS : 0);
}

static Needs needs_met(const HyPicture *picture, const HyDerived *main, gboolean is_movie) {
  const HyView *view = picture->view;
  gboolean has_scene = picture->solution && picture->solution->model->scene;
  gboolean chooses_content =
      (has_scene || view->movie != HY_MOVIE_OF_PLOTS) && view->kind != hy_view_kind_find("scene");
  Needs met = ALWAYS | (is_movie ? MOVIE | (chooses_content ? MOVIE_WITH_SCENE : 0) : STILL);
  if (view->kind->traits & HY_VIEW_OF_ARCS)
    return met | needs_met_by_arcs(view, main);
  if (!(view->kind->traits & HY_VIEW_NEEDS_SWEEP))
    return met | (view->kind->traits & HY_VIEW_PLAYS ? PLAYS : 0);
  return met | PLOT | LEVEL_AXIS | UPRIGHT_AXIS |
         (view->sweep == HY_SWEEP_FAN        ? TRACES | COLOR_BAR | ZENO_MARK
          : view->sweep == HY_SWEEP_HEAT_MAP ? COLOR_BAR
                                             : ONE_COLOR);
}

static double playback_seconds(const Form *form) {
  g_autoptr(HyTimeline) timeline =
      form->main && form->main->arc->n_rows > 0 ? hy_timeline_new(form->main->arc) : NULL;
  return timeline ? hy_timeline_duration(timeline) : 0;
}

/* For the keys whose default is not in the view. */
static void set_usual(const Form *form, HyKeyRow *row) {
  const HyTheme *theme = hy_theme_get(HY_THEME_PRINT);
  gsize offset = row->spec->offset;
  if (offset == AT(duration))
    row->usual.number = playback_seconds(form);
  else if (offset == AT(fps))
    row->usual.number = HY_MOVIE_DEFAULT_FPS;
  else if (row->spec->control == &hy_color_control)
    row->usual.color = row->number > 1 ? theme->palette[form->view->runs[row->number - 1].palette]
                       : offset == AT(runs[0].style.flow_color) ? theme->flow
                                                                : theme->jump;
}

static void add_row(const Form *form, AdwPreferencesGroup *group, const HyKeyRowSpec *spec, guint number,
                    const char *title) {
  HyKeyRow *row = hy_key_row_new(form->explorer, spec, number, title);
  set_usual(form, row);
  adw_preferences_group_add(group, row->widget);
  g_ptr_array_add(form->rows, row);
}

/* NULL if it would have no rows. */
static AdwPreferencesGroup *add_group(const Form *form, const char *title, const Line *lines, guint number) {
  AdwPreferencesGroup *group = NULL;
  for (const Line *line = lines; line->needs; line++) {
    if (!(line->needs & form->met))
      continue;
    if (!group) {
      g_autofree char *markup = g_markup_escape_text(title, -1);
      group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", markup, NULL);
      gtk_box_append(form->column, GTK_WIDGET(group));
    }
    add_row(form, group, &line->spec, number, NULL);
  }
  return group;
}

static void add_text(const Form *form) {
  AdwPreferencesGroup *group = add_group(form, _("Text"), text_lines, 1);
  if (!group)
    return;
  adw_preferences_group_set_description(
      group, _("In TeX’s notation, as in $\\dot{x}_1$. An empty field keeps the usual text."));
  gboolean is_portrait = (form->met & PORTRAIT) != 0;
  gboolean has_panels =
      form->met & ARCS && hy_plot_kind_info(form->view->kind->plot)->columns == HY_COLUMNS_AS_PANELS;
  g_autoptr(GArray) columns = hy_view_dup_columns(form->view, form->main, HY_MAX_LABELS);
  for (guint i = 0; (is_portrait || has_panels) && i < columns->len; i++) {
    g_autofree char *title =
        g_strdup_printf(_("Label of %s"), form->main->arc->column_names[g_array_index(columns, guint, i)]);
    add_row(form, group, is_portrait ? &portrait_labels[i] : &panel_label, is_portrait ? 1 : i + 1, title);
  }
}

GPtrArray *hy_figure_form_fill(GtkBox *column, HyExplorer *explorer, const HyPicture *picture,
                               gboolean is_movie) {
  const HyDerived *main = picture->n_runs > 0 ? picture->runs[0].derived : NULL;
  Form form = {column, explorer, picture->view, main, needs_met(picture, main, is_movie), g_ptr_array_new()};
  add_group(&form, "", movie_lines, 1);
  add_group(&form, _("Size"), paper_lines, 1);
  add_text(&form);
  add_group(&form, _("Style"), style_lines, 1);
  if (!(form.met & ARCS))
    add_group(&form, _("Lines and Markers"), run_lines, 1);
  for (guint i = 0; form.met & ARCS && i < picture->n_runs; i++) {
    const HyPictureRun *run = &picture->runs[i];
    g_autofree char *name = picture->n_runs > 1 ? hy_label_to_text(run->label) : NULL;
    add_group(&form, name ? name : _("Lines and Markers"), run_lines, run->number);
  }
  return form.rows;
}
