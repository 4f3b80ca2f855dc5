#include "view/hy-view.h"

#include <glib/gi18n-lib.h>

#include "base/hy-suggest.h"
#include "orbit/hy-orbit.h"
#include "playback/hy-movie.h"
#include "view/hy-view-kinds.h"
#include "view/hy-view-values-private.h"

#define AT(member) offsetof(HyView, member)
#define WORDS(list) .words = (list), .n_words = G_N_ELEMENTS(list)
#define FOR_RUNS_FROM(number) .first = (number), .last = HY_MAX_RUNS, .stride = sizeof(HyViewRun)

static const char *const sweep_words[] = {[HY_SWEEP_FAN] = "fan",
                                          [HY_SWEEP_SUMMARY] = "summary",
                                          [HY_SWEEP_BIFURCATION] = "bifurcation",
                                          [HY_SWEEP_HEAT_MAP] = "heatmap",
                                          [HY_SWEEP_HISTOGRAM] = "histogram"};
static const char *const spread_words[] = {[HY_SPREAD_GRID] = "grid", [HY_SPREAD_BOX] = "box"};
static const char *const legend_words[] = {
    [HY_LEGEND_AUTO] = "auto", [HY_LEGEND_SHOWN] = "true", [HY_LEGEND_HIDDEN] = "false"};
static const char *const place_words[] = {[HY_LEGEND_ABOVE] = "above",
                                          [HY_LEGEND_BELOW] = "below",
                                          [HY_LEGEND_TOP_LEFT] = "topleft",
                                          [HY_LEGEND_TOP_RIGHT] = "topright",
                                          [HY_LEGEND_BOTTOM_LEFT] = "bottomleft",
                                          [HY_LEGEND_BOTTOM_RIGHT] = "bottomright"};
static const char *const line_words[] = {[HY_LINE_AUTO] = "auto",
                                         [HY_LINE_SOLID] = "solid",
                                         [HY_LINE_DASHED] = "dashed",
                                         [HY_LINE_DOTTED] = "dotted",
                                         [HY_LINE_NONE] = "none"};
static const char *const marker_words[] = {
    [HY_MARKER_AUTO] = "auto",     [HY_MARKER_DISC] = "disc",       [HY_MARKER_RING] = "ring",
    [HY_MARKER_SQUARE] = "square", [HY_MARKER_DIAMOND] = "diamond", [HY_MARKER_CROSS] = "cross",
    [HY_MARKER_NONE] = "none"};
static const char *const layout_words[] = {[HY_LAYOUT_PLAIN] = "plain",
                                           [HY_LAYOUT_COLUMN] = "column",
                                           [HY_LAYOUT_PAGE] = "page",
                                           [HY_LAYOUT_SLIDE] = "slide"};
static const char *const movie_words[] = {
    [HY_MOVIE_OF_PLOTS] = "plots", [HY_MOVIE_OF_SCENE] = "scene", [HY_MOVIE_OF_BOTH] = "both"};

static const HyKey keys[] = {
    {"plot", hy_read_kind, AT(kind)},
    {"show", hy_read_list, AT(show)},
    {"phase", hy_read_list, AT(phase)},
    {"color", hy_read_list, AT(color)},
    {"overlay", hy_read_flag, AT(overlay)},
    {"sets", hy_read_flag, AT(sets)},
    {"field", hy_read_flag, AT(field)},
    {"markzeno", hy_read_flag, AT(markzeno)},
    {"verify", hy_read_flag, AT(verify)},
    {"trange", hy_read_range, AT(trange)},
    {"jrange", hy_read_range, AT(jrange)},
    {"at", hy_read_instant, AT(at)},
    {"withhold", hy_read_withheld, AT(withhold)},
    {"grow", hy_read_flag, AT(grow)},

    {"bands", hy_read_list, AT(bands)},
    {"levels", hy_read_list, AT(levels)},
    {"levelvalues", hy_read_numbers, AT(levelvalues), .most = 100},
    {"shade", hy_read_list, AT(shade)},
    {"borders", hy_read_flag, AT(borders)},
    {"heat", hy_read_list, AT(heat)},
    {"heatcells", hy_read_whole, AT(heatcells), .least = 2, .most = 500},
    {"lyapunov", hy_read_list, AT(lyapunov)},
    {"bundle", hy_read_whole, AT(bundle), .most = HY_MAX_BUNDLE},
    {"bundlefrom", hy_read_list, AT(bundlefrom)},
    {"bundlespread", hy_read_word, AT(bundlespread), WORDS(spread_words)},

    {"logx", hy_read_flag, AT(logx)},
    {"logy", hy_read_flag, AT(logy)},
    {"log", hy_read_list, AT(log)},
    {"equal", hy_read_flag, AT(equal)},
    {"tlim", hy_read_limits, AT(tlim), .most = 1},
    {"jlim", hy_read_limits, AT(jlim), .most = 1},
    {"ylim", hy_read_limits, AT(ylim), .most = INFINITY},
    {"phaselim", hy_read_limits, AT(phaselim), .most = 3},
    {"overlaylim", hy_read_limits, AT(overlaylim), .most = 1},
    {"lengthlim", hy_read_limits, AT(lengthlim), .most = 1},
    {"sweeplim", hy_read_limits, AT(sweeplim), .most = 2},
    {"zoom", hy_read_zoom, AT(zoom)},
    {"camera", hy_read_camera, AT(camera)},

    {"sweep", hy_read_word, AT(sweep), WORDS(sweep_words)},
    {"vary", hy_read_list, AT(vary)},
    {"measure", hy_read_text, AT(measure)},
    {"logmeasure", hy_read_flag, AT(logmeasure)},
    {"follow", hy_read_flag, AT(follow)},
    {"carry", hy_read_flag, AT(carry)},

    {"forcing", hy_read_text, AT(forcing)},
    {"cyclejumps", hy_read_whole, AT(cyclejumps), .most = HY_MAX_ORBIT_JUMPS},
    {"cycle", hy_read_flag, AT(cycle)},
    {"component", hy_read_text, AT(component)},
    {"section", hy_read_text, AT(section)},
    {"orbitlim", hy_read_limits, AT(orbitlim), .most = 2},
    {"returnlim", hy_read_limits, AT(returnlim), .most = 2},

    {"run", hy_read_text, AT(runs[0].source), FOR_RUNS_FROM(2)},
    {"name", hy_read_text, AT(runs[0].name), FOR_RUNS_FROM(1)},
    {"palette", hy_read_whole, AT(runs[0].palette), .least = 1, .most = HY_PALETTE_SIZE - 1,
     FOR_RUNS_FROM(2)},
    {"hide", hy_read_hidden, AT(runs)},
    {"flowcolor", hy_read_color, AT(runs[0].style.flow_color), FOR_RUNS_FROM(1)},
    {"jumpcolor", hy_read_color, AT(runs[0].style.jump_color), FOR_RUNS_FROM(1)},
    {"flowline", hy_read_word, AT(runs[0].style.flow_line), WORDS(line_words), FOR_RUNS_FROM(1)},
    {"jumpline", hy_read_word, AT(runs[0].style.jump_line), WORDS(line_words), FOR_RUNS_FROM(1)},
    {"startmarker", hy_read_word, AT(runs[0].style.start_marker), WORDS(marker_words), FOR_RUNS_FROM(1)},
    {"endmarker", hy_read_word, AT(runs[0].style.end_marker), WORDS(marker_words), FOR_RUNS_FROM(1)},

    {"title", hy_read_text, AT(title)},
    {"xlabel", hy_read_text, AT(xlabel)},
    {"ylabel", hy_read_text, AT(ylabel)},
    {"zlabel", hy_read_text, AT(zlabel)},
    {"colorlabel", hy_read_text, AT(colorlabel)},
    {"label", hy_read_text, AT(labels), .first = 1, .last = HY_MAX_LABELS, .stride = sizeof(char *)},
    {"legend", hy_read_word, AT(legend), WORDS(legend_words)},
    {"legendplace", hy_read_word, AT(legendplace), WORDS(place_words)},
    {"grid", hy_read_flag, AT(grid)},

    {"layout", hy_read_word, AT(layout), WORDS(layout_words)},
    {"size", hy_read_size, AT(size)},
    {"dpi", hy_read_number, AT(dpi), .least = 1, .most = 10000},
    {"font", hy_read_text, AT(font)},
    {"fontsize", hy_read_fontsize, AT(fontsize)},
    {"linewidth", hy_read_number, AT(linewidth), .least = 0.1, .most = 10},
    {"grayscale", hy_read_flag, AT(grayscale)},

    {"movie", hy_read_word, AT(movie), WORDS(movie_words)},
    {"duration", hy_read_number, AT(duration), .least = 0.1, .most = 3600},
    {"fps", hy_read_number, AT(fps), .least = HY_MOVIE_MIN_FPS, .most = HY_MOVIE_MAX_FPS},
};

static const struct {
  double width, height; /* in centimetres */
  double points, linewidth, dpi;
} layouts[] = {
    [HY_LAYOUT_PLAIN] = {16, 10, 10, 1, 300},
    /* IEEE's and IFAC's columns are from 8.4 to 8.9 cm wide, and their pages 17.4 to 18.2. */
    [HY_LAYOUT_COLUMN] = {8.4, 6.3, 8, 0.7, 600},
    [HY_LAYOUT_PAGE] = {17.4, 8, 8, 0.7, 600},
    /* It fits under the title of a 16:9 Beamer frame, and has 1920 × 1080 pixels. */
    [HY_LAYOUT_SLIDE] = {12.8, 7.2, 9, 0.9, 381},
};

/* 960 pixels for the usual 16 cm. */
#define MOVIE_DPI 152.4

static const struct {
  const char *symbol;
  double pixels;
} units[HY_N_UNITS] = {
    [HY_UNIT_PIXELS] = {"px", 1},
    [HY_UNIT_CENTIMETRES] = {"cm", HY_PIXELS_PER_INCH / 2.54},
    [HY_UNIT_MILLIMETRES] = {"mm", HY_PIXELS_PER_INCH / 25.4},
    [HY_UNIT_INCHES] = {"in", HY_PIXELS_PER_INCH},
    [HY_UNIT_POINTS] = {"pt", HY_PIXELS_PER_INCH / 72},
};

const char *hy_unit_symbol(HyUnit unit) {
  return units[unit].symbol;
}

double hy_unit_pixels(HyUnit unit) {
  return units[unit].pixels;
}

static void problem_free(gpointer data) {
  HyViewProblem *problem = data;
  g_free(problem->key);
  g_free(problem->message);
  g_free(problem);
}

GPtrArray *hy_view_problems_new(void) {
  return g_ptr_array_new_with_free_func(problem_free);
}

void hy_view_problems_add(GPtrArray *problems, HyViewProblemKind kind, const char *key, const char *format,
                          ...) {
  if (!problems)
    return;
  va_list arguments;
  va_start(arguments, format);
  HyViewProblem *problem = g_new(HyViewProblem, 1);
  *problem = (HyViewProblem){kind, g_strdup(key), g_strdup_vprintf(format, arguments)};
  va_end(arguments);
  g_ptr_array_add(problems, problem);
}

const char **hy_view_list_keys(void) {
  const char **names = g_new0(const char *, G_N_ELEMENTS(keys) + 1);
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    names[i] = keys[i].name;
  return names;
}

static const HyKey *find_key(const char *name) {
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    if (g_str_equal(keys[i].name, name))
      return &keys[i];
  return NULL;
}

gboolean hy_view_key_has_names(const char *key) {
  return find_key(key) && find_key(key)->read == hy_read_list;
}

const char *hy_view_word(const char *key, int value) {
  const HyKey *found = find_key(key);
  g_return_val_if_fail(found && value >= 0 && (guint)value < found->n_words, NULL);
  return found->words[value];
}

char *hy_view_numbered_key(const char *name, guint number) {
  return number == 1 ? g_strdup(name) : g_strdup_printf("%s%u", name, number);
}

static gpointer place_of(HyView *view, const HyKey *key, guint number) {
  return (char *)view + key->offset + (number - 1) * key->stride;
}

static void note_unknown_key(HyView *view, const char *name, const char *stem) {
  g_autofree const char **names = hy_view_list_keys();
  const char *nearest = hy_suggest(stem, names, -1);
  const HyKey *key = nearest ? find_key(nearest) : NULL;
  if (g_str_equal(name, "xlim"))
    hy_view_problems_add(view->problems, HY_PROBLEM_OF_KEY, name,
                         _("a view has no key “xlim”; use tlim, jlim, phaselim or sweeplim"));
  else if (!key)
    hy_view_problems_add(view->problems, HY_PROBLEM_OF_KEY, name,
                         _("a view has no key “%s”; the manual's page on figures lists the keys"), name);
  else
    hy_view_problems_add(view->problems, HY_PROBLEM_OF_KEY, name,
                         _("a view has no key “%s”; did you mean “%s%s”?"), name, nearest,
                         key->last ? name + strlen(stem) : "");
}

static void read_entry(HyKeyReading *reading, const char *text) {
  HyView *view = reading->view;
  const char *name = reading->name;
  g_autofree char *stem = g_strndup(name, strcspn(name, G_CSET_DIGITS));
  const char *digits = name + strlen(stem);
  const HyKey *key = reading->key = find_key(stem);
  guint64 number = 1;
  if (!key || (*digits && !key->last))
    note_unknown_key(view, name, stem);
  else if (*digits ? *digits == '0' ||
                         !g_ascii_string_to_unsigned(digits, 10, key->first, key->last, &number, NULL)
                   : key->first > 1)
    hy_view_problems_add(view->problems, HY_PROBLEM_OF_KEY, name,
                         _("“%s” takes a number from %u to %u after it, as in “%s2”"), stem, key->first,
                         key->last, stem);
  else
    key->read(reading, text, place_of(view, key, number));
}

static void set_defaults(HyView *view) {
  view->kind = hy_view_kind_at(0);
  view->sets = view->field = view->markzeno = view->verify = view->grid = view->cycle = TRUE;
  view->cyclejumps = HY_ANY_JUMP_COUNT;
  view->trange = view->jrange = (HyRange){-INFINITY, INFINITY};
  view->withhold = HY_WITHHELD_NOTHING;
  view->levelvalues = g_array_new(FALSE, FALSE, sizeof(double));
  view->heatcells = 100;
  view->camera = (HyCamera){NAN, NAN};
  for (guint i = 0; i < HY_MAX_RUNS; i++)
    view->runs[i].palette = i;
  for (const HyKey *key = keys; key < keys + G_N_ELEMENTS(keys); key++) {
    if (key->read == hy_read_list)
      *(GStrv *)place_of(view, key, 1) = g_new0(char *, 1);
    else if (key->read == hy_read_limits)
      *(GArray **)place_of(view, key, 1) = g_array_new(FALSE, FALSE, sizeof(HyRange));
  }
}

static void apply_layout(HyView *view) {
  const double centimetre = hy_unit_pixels(HY_UNIT_CENTIMETRES);
  if (view->size.width == 0)
    view->size = (HyPaperSize){layouts[view->layout].width * centimetre,
                               layouts[view->layout].height * centimetre, HY_UNIT_CENTIMETRES};
  /* Whoever asks for 1920 × 1080 pixels means those of the file. */
  gboolean is_in_pixels = view->size.unit == HY_UNIT_PIXELS;
  view->movie_dpi = view->dpi > 0 ? view->dpi : is_in_pixels ? HY_PIXELS_PER_INCH : MOVIE_DPI;
  if (view->dpi == 0)
    view->dpi = is_in_pixels ? HY_PIXELS_PER_INCH : layouts[view->layout].dpi;
  if (view->fontsize == 0)
    view->fontsize = layouts[view->layout].points * hy_unit_pixels(HY_UNIT_POINTS);
  if (view->linewidth == 0)
    view->linewidth = layouts[view->layout].linewidth;
}

HyView *hy_view_parse(const HyViewSetup *setup, const HyModel *model, const HySettings *settings) {
  HyView *view = g_atomic_rc_box_new0(HyView);
  view->problems = hy_view_problems_new();
  set_defaults(view);
  for (guint i = 0; i < hy_view_setup_count(setup); i++) {
    HyKeyReading reading = {view, model, settings, .name = hy_view_setup_key(setup, i)};
    read_entry(&reading, hy_view_setup_get(setup, reading.name));
  }
  apply_layout(view);
  return view;
}

HyView *hy_view_ref(HyView *view) {
  return g_atomic_rc_box_acquire(view);
}

static void view_clear(gpointer data) {
  HyView *view = data;
  for (const HyKey *key = keys; key < keys + G_N_ELEMENTS(keys); key++)
    for (guint number = 1; number <= MAX(key->last, 1); number++) {
      if (key->read == hy_read_text)
        g_free(*(char **)place_of(view, key, number));
      else if (key->read == hy_read_list)
        g_strfreev(*(GStrv *)place_of(view, key, number));
      else if (key->read == hy_read_limits || key->read == hy_read_numbers)
        g_array_unref(*(GArray **)place_of(view, key, number));
    }
  g_ptr_array_unref(view->problems);
}

void hy_view_unref(HyView *view) {
  g_atomic_rc_box_release_full(view, view_clear);
}

HyDomain hy_view_domain(const HyView *view) {
  return (HyDomain){{view->trange.low, view->trange.high}, {view->jrange.low, view->jrange.high}};
}

const char *hy_view_band_term(const HyView *view) {
  return g_strcmp0(view->bands[0], "none") == 0 ? NULL : view->bands[0];
}

HyFigure hy_view_paper(const HyView *view) {
  return (HyFigure){
      .width = view->size.width,
      .height = view->size.height,
      .scale = view->dpi / HY_PIXELS_PER_INCH,
      .theme = HY_THEME_PRINT,
      .font = view->font,
      .font_size = view->fontsize,
      .line_scale = view->linewidth,
      .greyscale = view->grayscale,
  };
}
