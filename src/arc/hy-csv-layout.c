/* The first line that is all numbers tells the separator. The header is the nearest line above it that names
 * t, and whatever stands above that is a title. */
#include "arc/hy-csv-layout.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "arc/hy-arc-files.h"

#define SEPARATORS "\t;,| "
#define MAX_LINES_ABOVE 10000

typedef struct {
  const char *text;
  HyCsvCells cells;
  HyCsvLine numbers; /* the first line of numbers; its number is 0 if there is none */
  guint width;       /* of that line */
  gsize n_lines_seen;
  gsize *error_line;
  GError **error;
} Search;

#define FAIL(search, line, ...) hy_csv_fail((search)->error_line, (search)->error, (line), __VA_ARGS__)

gboolean hy_csv_fail(gsize *error_line, GError **error, gsize line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(HY_ARC_ERROR, HY_ARC_ERROR_BAD_FILE, format, arguments));
  va_end(arguments);
  if (error_line)
    *error_line = line;
  return FALSE;
}

typedef struct {
  guint numbers, words;
} Tally;

static Tally tally(const HyCsvCells *cells) {
  Tally found = {0};
  for (guint i = 0; i < cells->texts->len; i++) {
    double value;
    if (hy_csv_parse_number(hy_csv_cell(cells, i), &value))
      found.numbers++;
    else if (*hy_csv_cell(cells, i))
      found.words++;
  }
  return found;
}

static char find_numbers(Search *search) {
  HyCsvLine line = hy_csv_line_before(search->text);
  while (line.number < MAX_LINES_ABOVE && hy_csv_line_next(&line)) {
    search->n_lines_seen = line.number;
    for (const char *separator = SEPARATORS; *separator; separator++) {
      hy_csv_split(&search->cells, line, *separator);
      Tally found = tally(&search->cells);
      if (found.numbers >= 2 && found.words == 0) {
        search->numbers = line;
        search->width = search->cells.texts->len;
        return *separator;
      }
    }
  }
  return '\0';
}

/* Spaces part the first line of numbers only if tabs do not: between tabs, `1 250` may be one number. */
static gboolean check_spaces(Search *search) {
  hy_csv_split(&search->cells, search->numbers, '\t');
  Tally found = tally(&search->cells);
  return found.numbers + found.words < 2 || FAIL(search, search->numbers.number,
                                                 _("tabs separate the cells here, but one has a space in it; "
                                                   "save the numbers with no separator of "
                                                   "thousands, and a tab between any two"));
}

/* Whether the cell is `name`, perhaps with a unit: "t (s)", "t[s]", "t/s". */
static gboolean is_named(const char *cell, const char *name, gboolean ignores_case) {
  gsize length = strlen(name);
  if ((ignores_case ? g_ascii_strncasecmp(cell, name, length) : strncmp(cell, name, length)) != 0)
    return FALSE;
  const char *rest = cell + length + strspn(cell + length, " ");
  return *rest == '\0' || (strchr("([/", *rest) && !g_ascii_isdigit(rest[1]));
}

/* The first column of that name, or -1. */
static int find_named(const HyCsvCells *cells, const char *name, gboolean ignores_case) {
  for (guint i = 0; i < cells->texts->len; i++)
    if (is_named(hy_csv_cell(cells, i), name, ignores_case))
      return (int)i;
  return -1;
}

/* The very letter comes first, so that a state may be called T or J. */
static int find_letter(const HyCsvCells *cells, const char *letter) {
  guint bare;
  if (g_ptr_array_find_with_equal_func(cells->texts, letter, g_str_equal, &bare))
    return (int)bare;
  int with_unit = find_named(cells, letter, FALSE);
  return with_unit >= 0 ? with_unit : find_named(cells, letter, TRUE);
}

static int find_time(const HyCsvCells *cells) {
  int letter = find_letter(cells, "t");
  return letter >= 0 ? letter : find_named(cells, "time", TRUE);
}

/* As MATLAB shows text. A lone apostrophe in front is a spreadsheet's guard against formulas. */
static void drop_single_quotes(HyCsvCells *cells) {
  for (guint i = 0; i < cells->texts->len; i++) {
    char *text = hy_csv_cell(cells, i);
    gsize length = strlen(text);
    if (length > 2 && text[0] == '\'' && text[length - 1] == '\'' && !hy_csv_is_formula(text)) {
      text[length - 1] = '\0';
      cells->texts->pdata[i] = text + 1;
    }
  }
}

/* Leaves the header's cells in the search, and returns their separator, or NUL if it is not a header. NumPy
 * writes one as a comment, with whatever separator its user typed. */
static char split_header(Search *search, HyCsvLine line, char data_separator) {
  gboolean is_comment = hy_csv_line_is_comment(line);
  if (is_comment)
    line.start += strspn(line.start, " \t#%");
  for (const char *separator = SEPARATORS; *separator; separator++) {
    if (data_separator && *separator != data_separator && !is_comment)
      continue;
    hy_csv_split(&search->cells, line, *separator);
    drop_single_quotes(&search->cells);
    guint width = search->cells.texts->len;
    if (width >= 2 && find_time(&search->cells) >= 0 && (!is_comment || width == search->width))
      return *separator;
  }
  return '\0';
}

static gboolean is_above_numbers(const Search *search, HyCsvLine line) {
  return line.number < (search->numbers.number ? search->numbers.number : MAX_LINES_ABOVE);
}

static HyCsvLine find_header(Search *search, char separator) {
  HyCsvLine header = hy_csv_line_before(search->text);
  for (HyCsvLine line = header; hy_csv_line_next(&line) && is_above_numbers(search, line);)
    if (split_header(search, line, separator))
      header = line;
  return header;
}

/* Moves to the next line that has cells, and splits it. */
static gboolean next_row(HyCsvCells *cells, HyCsvLine *line, char separator) {
  while (hy_csv_line_next(line)) {
    hy_csv_split(cells, *line, separator);
    if (cells->texts->len > 0 && !hy_csv_line_is_comment(*line))
      return TRUE;
  }
  return FALSE;
}

/* A row of units has words, and no number where t is. A dimensionless column may say "1". */
static void skip_units(HyCsvLayout *layout, int t_column) {
  g_auto(HyCsvCells) cells = hy_csv_cells_new();
  HyCsvLine line = layout->above;
  if (!next_row(&cells, &line, layout->separator))
    return;
  for (guint i = 0; i < cells.texts->len; i++) {
    double value;
    char *text = hy_csv_cell(&cells, i);
    if (hy_csv_parse_number(text, &value) && ((int)i == t_column || !g_str_equal(text, "1")))
      return;
  }
  layout->above = line;
}

static void add_place(HyCsvLayout *layout, int place) {
  g_array_append_val(layout->places, place);
}

static void add_state(HyCsvLayout *layout, const char *name) {
  add_place(layout, HY_ARC_FIRST_COLUMN + (int)layout->names->len);
  name += name[0] == '\'' && hy_csv_is_formula(name);
  g_ptr_array_add(layout->names, *name ? g_strdup(name) : g_strdup_printf("x(%u)", layout->names->len + 1));
}

/* A capital T is as often a temperature or a period, so it is the time only where no state comes before it.
 */
static gboolean check_time_is_clear(Search *search, gsize line, int t_column, int j_column) {
  const HyCsvCells *header = &search->cells;
  const char *chosen = hy_csv_cell(header, t_column);
  for (guint i = 0; i < header->texts->len; i++) {
    const char *other = hy_csv_cell(header, i);
    gboolean is_earlier = (int)i < t_column && (int)i != j_column && *other;
    gboolean is_rival = g_str_equal(other, chosen) ||
                        (is_named(chosen, "T", FALSE) && (is_earlier || is_named(other, "time", TRUE)));
    if ((int)i != t_column && is_rival)
      return FAIL(search, line, _("both `%s` and `%s` could be the time; call one `t` and rename the other"),
                  chosen, other);
  }
  return TRUE;
}

static gboolean read_header(HyCsvLayout *layout, Search *search, HyCsvLine line) {
  char separator = split_header(search, line, layout->separator);
  layout->separator = layout->separator ? layout->separator : separator;
  layout->above = line;
  const HyCsvCells *header = &search->cells;
  int t_column = find_time(header), j_column = find_letter(header, "j");
  if (!check_time_is_clear(search, line.number, t_column, j_column))
    return FALSE;
  skip_units(layout, t_column);

  g_auto(HyCsvCells) first = hy_csv_cells_new();
  line = layout->above;
  if (!next_row(&first, &line, layout->separator))
    return FAIL(search, line.number, _("there are no rows of numbers below the header"));
  layout->has_row_labels = !*hy_csv_cell(header, 0);
  for (int i = 0; i < (int)header->texts->len; i++) {
    const char *name = hy_csv_cell(header, i);
    if (i == t_column || i == j_column)
      add_place(layout, i == t_column ? HY_ARC_T : HY_ARC_J);
    else if (!*name && (i == 0 || !*hy_csv_cell(&first, i)))
      add_place(layout, HY_CSV_UNUSED);
    else
      add_state(layout, name);
  }
  if (layout->names->len == 0)
    return FAIL(search, layout->above.number, _("there is no column for the state beside t and j"));
  return TRUE;
}

/* With no header, a line above the numbers that is as wide as they are must not be passed over as a title: it
 * is a first row with a slip in it, or a header that does not name t. */
static gboolean skip_title(HyCsvLayout *layout, Search *search) {
  layout->above = hy_csv_line_before(search->text);
  HyCsvLine line = layout->above, unclear = {0};
  while (next_row(&search->cells, &line, layout->separator) && is_above_numbers(search, line)) {
    Tally found = tally(&search->cells);
    gboolean is_as_wide = search->cells.texts->len == search->width;
    if (found.numbers >= 2 && found.numbers >= found.words && is_as_wide)
      return TRUE;
    /* Between spaces, any sentence has cells. */
    gboolean is_sentence = layout->separator == ' ' && found.numbers > 0;
    unclear = is_as_wide && !is_sentence ? line : (HyCsvLine){0};
    layout->above = line;
  }
  if (unclear.number)
    return FAIL(
        search, unclear.number,
        _("the header has no column `t`; give the time that name, or remove this line if it is a title"));
  return TRUE;
}

static gboolean assume_columns(HyCsvLayout *layout, Search *search) {
  if (!layout->separator && search->n_lines_seen == MAX_LINES_ABOVE)
    return FAIL(search, MAX_LINES_ABOVE, _("there is no table of numbers in the first %d lines"),
                MAX_LINES_ABOVE);
  if (!layout->separator)
    return FAIL(search, *search->text ? 1 : 0,
                _("there is no table of numbers here; an arc has the columns t, j and the state"));
  if (!skip_title(layout, search))
    return FALSE;
  hy_csv_split(&search->cells, search->numbers, layout->separator);
  guint first = 0;
  for (; !*hy_csv_cell(&search->cells, first); first++)
    add_place(layout, HY_CSV_UNUSED);
  guint n_states = search->width - first - HY_ARC_FIRST_COLUMN;
  if (n_states == 0)
    return FAIL(search, search->numbers.number,
                _("with no header the columns are t, j and the state, but there are only two; "
                  "add a header such as `t,x`"));
  add_place(layout, HY_ARC_T);
  add_place(layout, HY_ARC_J);
  for (guint i = 0; i < n_states; i++)
    add_state(layout, n_states == 1 ? "x" : "");
  return TRUE;
}

/* Stops at the first line that is mostly numbers, so that a slip in it is reported and not passed over. */
static void skip_words(HyCsvLayout *layout, Search *search) {
  for (HyCsvLine line = layout->above; next_row(&search->cells, &line, layout->separator);
       layout->above = line) {
    Tally found = tally(&search->cells);
    gboolean is_as_wide = search->cells.texts->len == MAX(search->width, 1);
    if (found.numbers > 0 && (found.words == 0 || (found.numbers >= found.words && is_as_wide)))
      return;
  }
}

/* Under one heading, a spreadsheet's column of 1,5 and 2,25 looks like two columns of whole numbers. */
static gboolean may_be_one_column(const HyCsvLayout *layout, Search *search) {
  if (layout->separator != ',' || search->width != 2 || layout->above.number == 0)
    return FALSE;
  hy_csv_split(&search->cells, layout->above, ',');
  if (search->cells.texts->len != 1)
    return FALSE;
  for (HyCsvLine line = layout->above; next_row(&search->cells, &line, ',');) {
    const char *fraction = hy_csv_cell(&search->cells, 1);
    if (strchr(hy_csv_cell(&search->cells, 0), '.') || fraction[strspn(fraction, "0123456789")])
      return FALSE;
  }
  return TRUE;
}

/* The first row tells how many columns there are. */
static gboolean number_columns(HyCsvLayout *layout, Search *search, gboolean may_have_header) {
  layout->separator = layout->separator ? layout->separator : ' ';
  layout->above = hy_csv_line_before(search->text);
  if (may_have_header)
    skip_words(layout, search);
  if (may_be_one_column(layout, search))
    return FAIL(search, layout->above.number,
                _("below this one heading the commas could be decimal or could part two columns; save the "
                  "numbers with a decimal point, or give each column a heading"));
  HyCsvLine line = layout->above;
  if (!next_row(&search->cells, &line, layout->separator))
    return FAIL(search, 0, _("it has no numbers"));
  for (guint i = 0; i < search->cells.texts->len; i++) {
    g_autofree char *name = g_strdup_printf("%u", i + 1);
    add_state(layout, name);
  }
  return TRUE;
}

gboolean hy_csv_layout_find(HyCsvLayout *layout, const char *text, HyCsvKind kind, gsize *error_line,
                            GError **error) {
  g_auto(HyCsvCells) cells = hy_csv_cells_new();
  Search search = {.text = text, .cells = cells, .error_line = error_line, .error = error};
  layout->places = g_array_new(FALSE, FALSE, sizeof(int));
  layout->names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  layout->separator = find_numbers(&search);
  if (layout->separator == ' ' && !check_spaces(&search))
    return FALSE;
  gboolean is_plain = kind != HY_CSV_ARC;
  HyCsvLine header = is_plain ? (HyCsvLine){0} : find_header(&search, layout->separator);
  gboolean is_found = is_plain        ? number_columns(layout, &search, kind == HY_CSV_MATRIX)
                      : header.number ? read_header(layout, &search, header)
                                      : assume_columns(layout, &search);
  if (is_found && layout->places->len > HY_MAX_CSV_COLUMNS)
    return FAIL(&search, MAX(header.number, 1), _("there are too many columns: the limit is %d"),
                HY_MAX_CSV_COLUMNS);
  return is_found;
}

void hy_csv_layout_clear(HyCsvLayout *layout) {
  g_clear_pointer(&layout->places, g_array_unref);
  g_clear_pointer(&layout->names, g_ptr_array_unref);
}
