#include "view/hy-view-values-private.h"

#include <glib/gi18n-lib.h>
#include <pango/pango.h>

#include "base/hy-number.h"
#include "base/hy-suggest.h"
#include "base/hy-text.h"
#include "model/hy-typed.h"
#include "render/hy-export.h"
#include "view/hy-key-text.h"
#include "view/hy-view-kinds.h"

#define MIN_SIDE 50
#define MAX_FONT_SIZE 200

#define REFUSE(reading, ...)                                                                                 \
  hy_view_problems_add((reading)->view->problems, HY_PROBLEM_OF_VALUE, (reading)->name, __VA_ARGS__)

/* The index of `text` among the words, of which some may be NULL; or -1. */
static int find_word(const HyKeyReading *reading, const char *text, const char *const *words, guint count) {
  g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(count, NULL, TRUE);
  for (guint i = 0; i < count; i++) {
    if (g_strcmp0(text, words[i]) == 0)
      return (int)i;
    if (words[i])
      g_ptr_array_add(known, (gpointer)words[i]);
  }
  const char *nearest = hy_suggest(text, (const char *const *)known->pdata, -1);
  g_autofree char *all = g_strjoinv(", ", (GStrv)known->pdata);
  if (nearest)
    REFUSE(reading, _("“%s” cannot be “%s”; did you mean “%s”?"), reading->name, text, nearest);
  else
    REFUSE(reading, _("“%s” cannot be “%s”; use one of %s"), reading->name, text, all);
  return -1;
}

static const char *usual_spelling(const char *word) {
  return g_str_equal(word, "on") || g_str_equal(word, "1")    ? "true"
         : g_str_equal(word, "off") || g_str_equal(word, "0") ? "false"
                                                              : word;
}

void hy_read_kind(const HyKeyReading *reading, const char *text, gpointer place) {
  g_autofree const char **names = hy_view_kind_names();
  int found = find_word(reading, text, names, g_strv_length((GStrv)names));
  if (found >= 0)
    *(const HyViewKind **)place = hy_view_kind_at(found);
}

void hy_read_flag(const HyKeyReading *reading, const char *text, gpointer place) {
  int found = find_word(reading, usual_spelling(text), (const char *[]){"true", "false"}, 2);
  if (found >= 0)
    *(gboolean *)place = found == 0;
}

void hy_read_word(const HyKeyReading *reading, const char *text, gpointer place) {
  G_STATIC_ASSERT(sizeof(HyLegendMode) == sizeof(int));
  int found = find_word(reading, usual_spelling(text), reading->key->words, reading->key->n_words);
  if (found >= 0)
    *(int *)place = found;
}

void hy_read_text(const HyKeyReading *reading, const char *text, gpointer place) {
  hy_text_assign(place, text);
}

void hy_read_list(const HyKeyReading *reading, const char *text, gpointer place) {
  g_strfreev(*(GStrv *)place);
  *(GStrv *)place = hy_list_split(text);
}

/* What the window writes while a plot is dragged is plain, and is spared the compiler. */
static GArray *plain_numbers(const char *text) {
  g_auto(GStrv) words = g_strsplit_set(text, "[],; \t", -1);
  g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint i = 0; words[i]; i++) {
    double number;
    if (!*words[i])
      continue;
    if (!hy_number_parse(words[i], &number))
      return NULL;
    g_array_append_val(numbers, number);
  }
  return g_steal_pointer(&numbers);
}

static GArray *evaluate(const HyKeyReading *reading, const char *text, GError **error) {
  GArray *numbers = plain_numbers(text);
  reading->view->has_formulas |= numbers == NULL;
  return numbers ? numbers : hy_typed_numbers(reading->model, reading->settings, text, error);
}

static GArray *read_numbers(const HyKeyReading *reading, const char *text) {
  g_autoptr(GError) error = NULL;
  GArray *numbers = evaluate(reading, text, &error);
  if (!numbers)
    REFUSE(reading, _("in “%s”: %s"), reading->name, error->message);
  return numbers;
}

/* All are NaN if there are more or fewer. FALSE if a problem has been noted. */
static gboolean read_so_many(const HyKeyReading *reading, const char *text, double *numbers, guint count) {
  g_autoptr(GArray) found = read_numbers(reading, text);
  for (guint i = 0; i < count; i++)
    numbers[i] = found && found->len == count ? g_array_index(found, double, i) : NAN;
  return found != NULL;
}

void hy_read_number(const HyKeyReading *reading, const char *text, gpointer place) {
  const HyKey *key = reading->key;
  double number;
  if (!read_so_many(reading, text, &number, 1))
    return;
  if (number >= key->least && number <= key->most)
    *(double *)place = number;
  else
    REFUSE(reading, _("“%s” takes a number from %s to %s"), reading->name, HY_ROUNDED(key->least, 6),
           HY_ROUNDED(key->most, 6));
}

void hy_read_numbers(const HyKeyReading *reading, const char *text, gpointer place) {
  g_autoptr(GArray) numbers = read_numbers(reading, text);
  gboolean is_good = numbers && numbers->len <= reading->key->most;
  for (guint i = 0; is_good && i < numbers->len; i++)
    is_good = isfinite(g_array_index(numbers, double, i));
  if (is_good)
    g_array_append_vals(*(GArray **)place, numbers->data, numbers->len);
  else if (numbers)
    REFUSE(reading, _("“%s” takes up to %s finite numbers, as in [1, 2, 4]"), reading->name,
           HY_ROUNDED(reading->key->most, 6));
}

void hy_read_whole(const HyKeyReading *reading, const char *text, gpointer place) {
  double number = NAN;
  hy_read_number(reading, text, &number);
  if (number == floor(number))
    *(guint *)place = (guint)number;
  else if (!isnan(number))
    REFUSE(reading, _("“%s” takes a whole number"), reading->name);
}

void hy_read_range(const HyKeyReading *reading, const char *text, gpointer place) {
  g_autoptr(GArray) numbers = read_numbers(reading, text);
  if (!numbers)
    return;
  const double *ends = (const double *)numbers->data;
  if (numbers->len != 2 || ends[0] > ends[1])
    REFUSE(reading, _("“%s” takes two numbers, the smaller one first, as in [0, 5]"), reading->name);
  else
    *(HyRange *)place = (HyRange){isnan(ends[0]) ? -INFINITY : ends[0], isnan(ends[1]) ? INFINITY : ends[1]};
}

void hy_read_instant(const HyKeyReading *reading, const char *text, gpointer place) {
  g_autoptr(GArray) numbers = read_numbers(reading, text);
  if (!numbers)
    return;
  const double *time = (const double *)numbers->data;
  if (numbers->len >= 1 && numbers->len <= 2 && !isnan(time[0]) && !isnan(time[numbers->len - 1]))
    *(HyInstant *)place = (HyInstant){TRUE, time[0], numbers->len == 2 ? time[1] : 0};
  else
    REFUSE(reading, _("“at” takes a time t, or [t, j]"));
}

void hy_read_withheld(const HyKeyReading *reading, const char *text, gpointer place) {
  HyWithheld withheld = HY_WITHHELD_NOTHING;
  g_auto(GStrv) items = hy_list_split(text);
  for (guint i = 0; items[i]; i++) {
    double *end = items[i][0] == 't' ? &withheld.t : &withheld.j, limit = NAN;
    if (g_regex_match_simple("^[tj]\\s*>[^=]", items[i], 0, 0) &&
        !read_so_many(reading, strchr(items[i], '>') + 1, &limit, 1))
      return;
    if (g_str_equal(items[i], "zeno")) {
      withheld.zeno = TRUE;
    } else if (isnan(limit)) {
      REFUSE(reading, _("“withhold” takes the word zeno, or a part of the solution such as t > 2 or j > 3"));
      return;
    }
    *end = fmin(*end, limit);
  }
  *(HyWithheld *)place = withheld;
}

void hy_read_limits(const HyKeyReading *reading, const char *text, gpointer place) {
  /* A matrix with a row for each component is read row by row. */
  g_autofree char *row = g_strdelimit(g_strdup(text), ";", ',');
  g_autoptr(GArray) numbers = read_numbers(reading, row);
  if (!numbers)
    return;
  guint count = numbers->len / 2;
  gboolean is_good = numbers->len % 2 == 0 && count <= reading->key->most;
  for (guint i = 0; i < count; i++) {
    const double *pair = (const double *)numbers->data + 2 * (gsize)i;
    HyRange range = {pair[0], pair[1]};
    gboolean is_sound = isfinite(range.high - range.low) && range.low < range.high;
    is_good &= is_sound || (isnan(range.low) && isnan(range.high));
    range = is_sound ? range : (HyRange){NAN, NAN};
    g_array_append_val(*(GArray **)place, range);
  }
  if (!is_good && reading->key->most == 1)
    REFUSE(reading, _("“%s” takes two finite numbers, the smaller one first, as in [0, 5]"), reading->name);
  else if (!is_good)
    REFUSE(reading,
           _("“%s” takes two finite numbers for each axis, the smaller one first, as in [0, 5, -1, 1]; "
             "NaN, NaN fits an axis to the data"),
           reading->name);
}

void hy_read_zoom(const HyKeyReading *reading, const char *text, gpointer place) {
  g_auto(GStrv) items = hy_list_split(text);
  gboolean is_zeno = g_strcmp0(items[0], "zeno") == 0;
  double decades = 1;
  if (is_zeno && items[1] && !read_so_many(reading, items[1], &decades, 1))
    return;
  if (is_zeno && decades >= 0 && g_strv_length(items) <= 2)
    *(double *)place = MIN(decades, HY_MAX_ZENO_ZOOM);
  else
    REFUSE(reading, _("“zoom” takes the word zeno and a number of decades, as in “zeno, 3”"));
}

void hy_read_camera(const HyKeyReading *reading, const char *text, gpointer place) {
  /* A lone word is meant as a direction, unless the model has angles of that name. */
  gboolean is_word = *text && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z)];
  g_autoptr(GArray) own =
      is_word && !g_strv_contains(hy_camera_words, text) ? evaluate(reading, text, NULL) : NULL;
  if (is_word && !own) {
    int found = find_word(reading, text, hy_camera_words, HY_N_CAMERAS);
    if (found >= 0)
      *(HyCamera *)place = hy_camera_named(found);
    return;
  }
  double angles[2];
  if (!read_so_many(reading, text, angles, 2))
    return;
  if (isfinite(angles[0]) && isfinite(angles[1]))
    *(HyCamera *)place = (HyCamera){angles[0], CLAMP(angles[1], -90, 90)};
  if (!isfinite(angles[0]) || !(fabs(angles[1]) <= 90))
    REFUSE(reading, _("“camera” takes an azimuth, and an elevation from -90 to 90"));
}

void hy_read_hidden(const HyKeyReading *reading, const char *text, gpointer place) {
  g_autoptr(GArray) numbers = read_numbers(reading, text);
  for (guint i = 0; numbers && i < numbers->len; i++) {
    double number = g_array_index(numbers, double, i);
    if (!(number >= 1 && number <= HY_MAX_RUNS && number == floor(number))) {
      REFUSE(reading, _("“hide” takes the numbers of runs, from 1 to %d"), HY_MAX_RUNS);
      return;
    }
    ((HyViewRun *)place)[(guint)number - 1].is_hidden = TRUE;
  }
}

void hy_read_color(const HyKeyReading *reading, const char *text, gpointer place) {
  PangoColor color;
  if (pango_color_parse(&color, text))
    *(HyColor *)place =
        hy_color_from_rgba(color.red / 65535.0, color.green / 65535.0, color.blue / 65535.0, 1);
  else
    REFUSE(reading, _("“%s” takes a colour such as 'black' or '#1f77b4', not “%s”"), reading->name, text);
}

/* The number in the first `length` bytes, or NaN. `unit` changes only if one follows it. */
static double read_length(const HyKeyReading *reading, const char *text, gsize length, HyUnit *unit) {
  g_autofree char *number = g_strstrip(g_strndup(text, length));
  for (HyUnit other = 0; other < HY_N_UNITS; other++) {
    if (!g_str_has_suffix(number, hy_unit_symbol(other)))
      continue;
    /* It may also be the end of a name, as in "margin". */
    gsize stem = strlen(number) - strlen(hy_unit_symbol(other));
    if (stem == 0 || g_ascii_isalpha(number[stem - 1]))
      break;
    number[stem] = '\0';
    *unit = other;
    break;
  }
  g_autoptr(GArray) value = evaluate(reading, number, NULL);
  return value && value->len == 1 ? g_array_index(value, double, 0) : NAN;
}

/* A unit after either side counts for both. */
static HyPaperSize read_sides(const HyKeyReading *reading, const char *text, const char *sign) {
  const char *second = g_utf8_next_char(sign);
  HyUnit units[2] = {HY_N_UNITS, HY_N_UNITS};
  double width = read_length(reading, text, sign - text, &units[0]);
  double height = isnan(width) ? NAN : read_length(reading, second, strlen(second), &units[1]);
  HyUnit shared = units[0] != HY_N_UNITS ? units[0] : units[1] != HY_N_UNITS ? units[1] : HY_UNIT_PIXELS;
  return (HyPaperSize){width * hy_unit_pixels(shared),
                       height * hy_unit_pixels(units[1] != HY_N_UNITS ? units[1] : shared), shared};
}

void hy_read_size(const HyKeyReading *reading, const char *text, gpointer place) {
  g_autofree char *bare = g_strdelimit(g_utf8_make_valid(text, -1), "[]", ' ');
  HyPaperSize size = {NAN, NAN};
  /* An x may also be part of "px" or of a name, so each is tried. */
  guint tries = 0;
  for (const char *at = bare; *at && isnan(size.height) && tries < 10; at = g_utf8_next_char(at))
    if (g_utf8_strchr("xX×,", -1, g_utf8_get_char(at))) {
      size = read_sides(reading, bare, at);
      tries++;
    }
  if (isnan(size.height))
    REFUSE(reading,
           _("“%s” takes a width and a height in cm, mm, in, pt or px, as in '8.4cm x 6cm' or 800x600"),
           reading->name);
  else if (MIN(size.width, size.height) < MIN_SIDE || MAX(size.width, size.height) > HY_IMAGE_MAX_SIDE)
    REFUSE(reading, _("“%s” takes sides from %d to %d px (1.4 to 433 cm); a number without a unit is in px"),
           reading->name, MIN_SIDE, HY_IMAGE_MAX_SIDE);
  else
    *(HyPaperSize *)place = size;
}

void hy_read_fontsize(const HyKeyReading *reading, const char *text, gpointer place) {
  HyUnit unit = HY_UNIT_POINTS;
  double number = read_length(reading, text, strlen(text), &unit), pixels = number * hy_unit_pixels(unit);
  if (pixels > 0 && pixels <= MAX_FONT_SIZE)
    *(double *)place = pixels;
  else
    REFUSE(reading,
           _("“%s” takes a size above zero and at most %d px (150 pt); a number without a unit is in pt"),
           reading->name, MAX_FONT_SIZE);
}
