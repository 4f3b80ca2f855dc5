/* Shapes are ordinary TikZ paths and texts are nodes, in big points from the bottom left.
 *
 * TikZ reads a few thousand points a second, and TeX keeps a whole page in five million words. So once a
 * picture has too many points, its largest shapes are written as PDF operators, which TeX only copies, and
 * large grids of cells as inline images (ISO 32000-1, sections 8.5 and 8.9.7). pdfTeX writes each such block
 * out at once as a form, and so forgets it. */
#include "render/hy-tikz.h"

#include <gio/gio.h>
#include <string.h>

#include "render/hy-shapes.h"
#include "render/hy-typesetter.h"
#include "type/hy-label.h"

#define POINTS_PER_PIXEL 0.75
#define TEX_POINTS_PER_PIXEL (72.27 / 96)
/* In pixels. TeX's lengths end at 16,384 pt. */
#define FARTHEST 20000
/* At most so many points are left to TikZ. */
#define TIKZ_POINTS 6000
/* A path ends at the first chance after so many points: TikZ takes longer for each that a path has. */
#define TIKZ_PATH_POINTS 200
#define PDF_PATH_POINTS 20000
/* Cells of more colours than this are one image, and not a stencil for each. */
#define MOST_STENCILS 16
/* Some viewers blur an image, so small grids are magnified to about this many pixels a side. */
#define IMAGE_SIDE 900
#define STENCIL_SIDE 2000
#define LINE_LENGTH 100
#define LINES_AT_ONCE 200

typedef struct {
  const HyDisplayList *list;
  HyTypesetter *typesetter;
  GString *tex;
  GHashTable *colors; /* that have been defined */
  gboolean in_pdf;    /* the present item is written as PDF operators */
  gboolean uses_pdf;
  /* The path that is under way. */
  GString *options;
  gboolean is_stroked, is_open;
  guint n_points, n_lines;
  gsize line_start;
} Writer;

static void put_decimal(GString *tex, const char *before, double value, const char *format) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  gsize length = strlen(g_ascii_formatd(text, sizeof text, format, value));
  while (text[length - 1] == '0')
    length--;
  g_string_append(tex, before);
  g_string_append_len(tex, text, (gssize)(length - (text[length - 1] == '.')));
}

static void put_length(GString *tex, const char *before, double pixels) {
  put_decimal(tex, before, pixels * POINTS_PER_PIXEL, "%.2f");
}

static void put_point(const Writer *writer, const char *before, HyPoint point) {
  g_string_append(writer->tex, before);
  put_length(writer->tex, writer->in_pdf ? " " : "(", point.x);
  put_length(writer->tex, writer->in_pdf ? " " : ",", writer->list->height - point.y);
  g_string_append(writer->tex, writer->in_pdf ? "" : ")");
}

/* Starts the options with `key`=colour, which it defines if that is new. */
static void set_color(Writer *writer, const char *key, HyColor color) {
  guint32 rgb = color >> 8;
  if (g_hash_table_add(writer->colors, GUINT_TO_POINTER(rgb + 1))) {
    g_string_append_printf(writer->tex, "\\definecolor{hy%06X}", rgb);
    /* A press prints this model with black ink alone. */
    if (rgb == (rgb & 0xff) * 0x010101) {
      put_decimal(writer->tex, "{gray}{", hy_color_channel(color, 0), "%.3f");
      g_string_append(writer->tex, "}\n");
    } else {
      g_string_append_printf(writer->tex, "{HTML}{%06X}\n", rgb);
    }
  }
  g_string_printf(writer->options, "%s=hy%06X", key, rgb);
  if ((color & 0xff) != 0xff)
    put_decimal(writer->options, ", opacity=", hy_color_channel(color, 3), "%.3f");
}

static void open_path(Writer *writer) {
  g_string_append_printf(writer->tex,
                         writer->in_pdf ? "\\begin{scope}[%s]\\hyarcbegin\\hyarcpdf{" : "\\path[%s]",
                         writer->options->str);
  writer->is_open = TRUE;
  writer->uses_pdf |= writer->in_pdf;
  writer->n_points = writer->n_lines = 0;
  writer->line_start = writer->tex->len;
}

static void close_block(Writer *writer, const char *last_operator) {
  g_string_append_printf(writer->tex, " %s}\\hyarcend\\end{scope}\n", last_operator);
  writer->is_open = FALSE;
}

static void close_path(Writer *writer) {
  if (writer->is_open && writer->in_pdf)
    close_block(writer, writer->is_stroked ? "S" : "f");
  else if (writer->is_open)
    g_string_append(writer->tex, ";\n");
  writer->is_open = FALSE;
}

/* TeX limits the length of a line, and holds two copies of a macro's argument. */
static void wrap(Writer *writer) {
  if (writer->tex->len - writer->line_start < LINE_LENGTH)
    return;
  gboolean ends_argument = writer->in_pdf && ++writer->n_lines % LINES_AT_ONCE == 0;
  g_string_append(writer->tex, ends_argument ? " }\\hyarcpdf{\n" : "\n");
  writer->line_start = writer->tex->len;
}

static void set_fill(Writer *writer, HyColor color) {
  close_path(writer);
  set_color(writer, "fill", color);
  writer->is_stroked = FALSE;
}

static void set_stroke(Writer *writer, HyStroke stroke) {
  close_path(writer);
  set_color(writer, "draw", stroke.color);
  writer->is_stroked = TRUE;
  stroke.width = MIN(stroke.width, FARTHEST / 4.0);
  put_length(writer->options, ", line width=", stroke.width);
  double dash, gap;
  if (hy_stroke_dashes(stroke, &dash, &gap)) {
    put_length(writer->options, "bp, line cap=butt, dash pattern=on ", dash);
    put_length(writer->options, "bp off ", gap);
  }
  g_string_append(writer->options, "bp");
}

/* Before each separate piece of a path. */
static void start_piece(Writer *writer) {
  if (writer->n_points > (writer->in_pdf ? PDF_PATH_POINTS : TIKZ_PATH_POINTS))
    close_path(writer);
  if (!writer->is_open)
    open_path(writer);
}

static void put_polyline(Writer *writer, const HyPoint *points, guint count, gboolean is_closed) {
  start_piece(writer);
  /* A lone point is a line of no length, which its caps make a dot. */
  for (guint i = 0; i < MAX(count, 2); i++, writer->n_points++) {
    wrap(writer);
    put_point(writer, writer->in_pdf ? "" : i == 0 ? " " : "--", points[MIN(i, count - 1)]);
    g_string_append(writer->tex, !writer->in_pdf ? "" : i == 0 ? " m" : " l");
  }
  g_string_append(writer->tex, !is_closed ? "" : writer->in_pdf ? " h" : "--cycle");
}

static void put_rect(Writer *writer, HyPoint from, HyPoint to) {
  start_piece(writer);
  wrap(writer);
  writer->n_points += 2;
  put_point(writer, writer->in_pdf ? "" : " ", from);
  if (!writer->in_pdf) {
    put_point(writer, " rectangle ", to);
    return;
  }
  put_length(writer->tex, " ", to.x - from.x);
  put_length(writer->tex, " ", from.y - to.y);
  g_string_append(writer->tex, " re");
}

static void put_circle(Writer *writer, HyPoint center, double radius) {
  start_piece(writer);
  wrap(writer);
  writer->n_points += 12;
  if (!writer->in_pdf) {
    put_point(writer, " ", center);
    put_length(writer->tex, " circle[radius=", radius);
    g_string_append(writer->tex, "bp]");
    return;
  }
  /* A Bézier curve for each quarter, with control points that put its middle on the circle. */
  const double control = 4 * (G_SQRT2 - 1) / 3;
  HyPoint arm = {radius, 0};
  put_point(writer, "", (HyPoint){center.x + radius, center.y});
  g_string_append(writer->tex, " m");
  for (guint quarter = 0; quarter < 4; quarter++) {
    HyPoint next = {-arm.y, arm.x};
    put_point(writer, "",
              (HyPoint){center.x + arm.x + control * next.x, center.y + arm.y + control * next.y});
    put_point(writer, "",
              (HyPoint){center.x + next.x + control * arm.x, center.y + next.y + control * arm.y});
    put_point(writer, "", (HyPoint){center.x + next.x, center.y + next.y});
    g_string_append(writer->tex, " c");
    arm = next;
  }
}

static void write_lines(Writer *writer, const HyItem *item, const HyPoint *points) {
  set_stroke(writer, item->stroke);
  for (guint first = 0, end = 0; first < item->n_points; first = ++end) {
    while (!isnan(points[end].x))
      end++;
    /* A very long line goes in parts, which share their ends. */
    for (; end - first > PDF_PATH_POINTS + 1; first += PDF_PATH_POINTS)
      put_polyline(writer, points + first, PDF_PATH_POINTS + 1, FALSE);
    put_polyline(writer, points + first, end - first, FALSE);
  }
}

static void write_markers(Writer *writer, const HyItem *item, const HyPoint *centers) {
  HyMarker shape = item->marker.shape;
  double radius = item->marker.radius, line_width = hy_marker_line_width(radius);
  /* A stroke of no length is a disc, in a tenth of the text. */
  gboolean as_dots = shape == HY_MARKER_DISC && writer->in_pdf && radius < FARTHEST / 8.0;
  if (shape == HY_MARKER_RING || shape == HY_MARKER_CROSS || as_dots)
    set_stroke(writer, (HyStroke){item->marker.color, as_dots ? 2 * radius : line_width});
  else
    set_fill(writer, item->marker.color);
  for (guint i = 0; i < item->n_points; i++) {
    HyPoint corners[4];
    hy_marker_corners(shape, centers[i], radius, corners);
    if (as_dots) {
      put_polyline(writer, &centers[i], 1, FALSE);
    } else if (shape == HY_MARKER_DISC || shape == HY_MARKER_RING) {
      put_circle(writer, centers[i], shape == HY_MARKER_RING ? MAX(radius - line_width / 2, 0) : radius);
    } else if (shape == HY_MARKER_CROSS) {
      put_polyline(writer, corners, 2, FALSE);
      put_polyline(writer, corners + 2, 2, FALSE);
    } else {
      put_polyline(writer, corners, 4, TRUE);
    }
  }
}

static void write_tiles(Writer *writer, const HyItem *item) {
  g_autoptr(GArray) tiles = hy_cells_to_tiles(writer->list, item);
  for (guint i = 0; i < tiles->len; i++) {
    const HyTile *tile = &g_array_index(tiles, HyTile, i);
    if (i == 0 || tile[-1].color != tile->color)
      set_fill(writer, tile->color);
    put_rect(writer, (HyPoint){tile->rect.x, tile->rect.y},
             (HyPoint){tile->rect.x + tile->rect.width, tile->rect.y + tile->rect.height});
  }
}

static GBytes *deflate(const guint8 *bytes, gsize size) {
  g_autoptr(GZlibCompressor) compressor = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
  g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
  g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(compressor));
  gboolean is_written = g_output_stream_write_all(stream, bytes, size, NULL, NULL, NULL) &&
                        g_output_stream_close(stream, NULL, NULL);
  g_assert(is_written);
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

/* The cells of the colour `stencil`, one bit for each; or with 0 all of them, on the background. */
static void write_image(Writer *writer, const HyItem *item, const HyPoint *corners, HyColor stencil) {
  gsize side = stencil ? STENCIL_SIDE : IMAGE_SIDE;
  gsize across = MAX(side / item->cells.columns, 1), down = MAX(side / item->cells.rows, 1);
  gsize width = across * item->cells.columns, height = down * item->cells.rows;
  gsize stride = stencil ? (width + 7) / 8 : 3 * width;
  g_autofree guint8 *pixels = g_malloc0(stride * height);
  for (gsize y = 0; y < height; y++) {
    for (gsize x = 0; x < width; x++) {
      HyColor color = item->cells.colors[y / down * item->cells.columns + x / across];
      if (stencil) {
        pixels[y * stride + x / 8] |= (color != stencil) << (7 - x % 8);
        continue;
      }
      color = GUINT32_TO_BE(hy_color_mix(writer->list->background, color, hy_color_channel(color, 3)));
      memcpy(pixels + y * stride + 3 * x, &color, 3);
    }
  }
  set_fill(writer, stencil ? stencil : 0xff);
  open_path(writer);
  put_length(writer->tex, "q ", corners[1].x - corners[0].x);
  put_length(writer->tex, " 0 0 ", corners[1].y - corners[0].y);
  put_point(writer, "", (HyPoint){corners[0].x, corners[1].y});
  g_string_append_printf(writer->tex, " cm BI /W %zu /H %zu %s /F [/AHx /Fl] ID\n", width, height,
                         stencil ? "/IM true /BPC 1" : "/CS /RGB /BPC 8");
  g_autoptr(GBytes) packed = deflate(pixels, stride * height);
  const guint8 *bytes = g_bytes_get_data(packed, NULL);
  for (gsize i = 0; i < g_bytes_get_size(packed); i++) {
    wrap(writer);
    g_string_append_c(writer->tex, "0123456789ABCDEF"[bytes[i] >> 4]);
    g_string_append_c(writer->tex, "0123456789ABCDEF"[bytes[i] & 15]);
  }
  /* Some languages make > a command. */
  close_block(writer, "\\string> EI Q");
}

static void write_images(Writer *writer, const HyItem *item, const HyPoint *corners) {
  HyColor stencils[MOST_STENCILS + 1];
  guint count = 0, opaque = 0xff;
  for (gsize i = 0; i < (gsize)item->cells.columns * item->cells.rows && count <= MOST_STENCILS; i++) {
    guint place = 0;
    while (place < count && stencils[place] != item->cells.colors[i])
      place++;
    if (place == count && item->cells.colors[i] != 0) {
      stencils[count++] = item->cells.colors[i];
      opaque &= item->cells.colors[i];
    }
  }
  if (count > MOST_STENCILS || opaque == 0xff) {
    write_image(writer, item, corners, 0);
    return;
  }
  for (guint i = 0; i < count; i++)
    write_image(writer, item, corners, stencils[i]);
}

/* Computer Modern comes only in these sizes, and warns of any other. A node is scaled from the nearest. */
static double nearest_font_size(double size) {
  static const double sizes[] = {5, 6, 7, 8, 9, 10, 10.95, 12, 14.4, 17.28, 20.74, 24.88};
  guint best = 0;
  while (best + 1 < G_N_ELEMENTS(sizes) && size * size > sizes[best] * sizes[best + 1])
    best++;
  return sizes[best];
}

/* Anchored as in the list, so that it stays aligned in any font. */
static void write_text(Writer *writer, const HyItem *item, HyPoint position) {
  const HyTextStyle *style = &item->text.style;
  HyPoint origin = hy_typesetter_origin(writer->typesetter, writer->list, item);
  gboolean is_anchored = style->anchor_x == 0.5 || style->anchor_x == 1;
  if (is_anchored)
    origin = style->upward ? (HyPoint){origin.x, position.y} : (HyPoint){position.x, origin.y};
  /* Text is not clipped at the picture's edge, since the document's font may be wider than ours. */
  if (!hy_rect_contains(hy_rect_grow(item->clip, style->size), origin))
    return;
  set_color(writer, "text", style->color);
  g_string_append_printf(writer->tex, "\\node[%s, anchor=base%s%s", writer->options->str,
                         !is_anchored           ? " west"
                         : style->anchor_x == 1 ? " east"
                                                : "",
                         style->upward ? ", rotate=90" : "");
  double size = style->size * TEX_POINTS_PER_PIXEL, font_size = nearest_font_size(size);
  if (fabs(size / font_size - 1) > 0.01)
    put_decimal(writer->tex, ", scale=", MAX(size / font_size, 0.01), "%.3f");
  put_point(writer, "] at ", origin);
  /* \boldmath acts after its group, which must not be the node's own. */
  put_decimal(writer->tex, " {{\\fontsize{", font_size, "%.2f");
  put_decimal(writer->tex, "}{", 1.2 * font_size, "%.2f");
  g_autofree char *latex =
      style->is_formula ? hy_formula_to_latex(item->text.notation) : hy_label_to_latex(item->text.notation);
  g_string_append_printf(writer->tex, "}\\selectfont%s %s%s%s}};\n",
                         style->bold ? "\\bfseries\\boldmath" : "",
                         style->is_formula ? "$\\displaystyle " : "", latex, style->is_formula ? "$" : "");
}

static void write_item(Writer *writer, const HyItem *item) {
  const HyPoint *points = hy_item_points(writer->list, item);
  switch (item->kind) {
  case HY_ITEM_LINES:
    write_lines(writer, item, points);
    break;
  case HY_ITEM_RECTS:
    set_fill(writer, item->fill);
    for (guint i = 0; i < item->n_points; i += 2)
      put_rect(writer, points[i], points[i + 1]);
    break;
  case HY_ITEM_POLYGON:
    set_fill(writer, item->fill);
    put_polyline(writer, points, item->n_points, TRUE);
    break;
  case HY_ITEM_MARKERS:
    write_markers(writer, item, points);
    break;
  case HY_ITEM_TEXT:
    write_text(writer, item, points[0]);
    break;
  case HY_ITEM_CELLS:
    /* An image of a few cells would be far larger than the picture when zoomed in on. */
    if (writer->in_pdf && (gsize)item->cells.columns * item->cells.rows > TIKZ_PATH_POINTS)
      write_images(writer, item, points);
    else
      write_tiles(writer, item);
    break;
  }
  close_path(writer);
  writer->in_pdf = FALSE;
}

/* The work that an item is for TikZ, in points of a line. Infinite if TeX's lengths do not reach. */
static double count_points(const HyDisplayList *list, const HyItem *item) {
  if (item->kind == HY_ITEM_TEXT)
    return 0;
  double reach = item->kind == HY_ITEM_MARKERS ? 2 * item->marker.radius : 0;
  const HyPoint *points = hy_item_points(list, item);
  for (guint i = 0; i < item->n_points; i++) {
    if (reach + MAX(fabs(points[i].x), fabs(list->height - points[i].y)) > FARTHEST)
      return INFINITY;
  }
  if (item->kind == HY_ITEM_CELLS)
    return 4.0 * item->cells.columns * item->cells.rows;
  return item->n_points * (item->kind == HY_ITEM_MARKERS ? 4.0 : 1);
}

/* The size of the largest items that can be left to TikZ along with all smaller ones. */
static double find_largest_for_tikz(const double *sizes, guint count) {
  for (int largest = TIKZ_POINTS; largest > 0; largest /= 2) {
    double total = 0;
    for (guint i = 0; i < count; i++)
      total += sizes[i] <= largest ? sizes[i] : 0;
    if (total <= TIKZ_POINTS)
      return largest;
  }
  return 0;
}

static gboolean is_clipped(const HyDisplayList *list, const HyItem *item) {
  return item->kind != HY_ITEM_TEXT || item->clip.width < list->width - 1 ||
         item->clip.height < list->height - 1;
}

static void write_items(Writer *writer) {
  const HyDisplayList *list = writer->list;
  const HyItem *items = (const HyItem *)list->items->data, *clipping = NULL;
  g_autofree double *sizes = g_new(double, list->items->len);
  for (guint i = 0; i < list->items->len; i++)
    sizes[i] = count_points(list, &items[i]);
  double largest = find_largest_for_tikz(sizes, list->items->len);
  for (guint i = 0; i <= list->items->len; i++) {
    const HyItem *next = i < list->items->len && is_clipped(list, &items[i]) ? &items[i] : NULL;
    if (clipping && !(next && hy_rect_equal(next->clip, clipping->clip))) {
      g_string_append(writer->tex, "\\end{scope}\n");
      /* The colours that were defined in it end with it. */
      g_hash_table_remove_all(writer->colors);
      clipping = NULL;
    }
    if (next && !clipping) {
      clipping = next;
      put_point(writer, "\\begin{scope}\\clip ", (HyPoint){next->clip.x, next->clip.y});
      put_point(writer, " rectangle ",
                (HyPoint){next->clip.x + next->clip.width, next->clip.y + next->clip.height});
      g_string_append(writer->tex, ";\n");
    }
    if (i < list->items->len) {
      writer->in_pdf = sizes[i] > largest;
      write_item(writer, &items[i]);
    }
  }
}

static void put_head(GString *tex, const HyDisplayList *list, gboolean uses_pdf) {
  g_string_append(tex,
                  "% A TikZ picture from Hyarc, for \\input. It needs \\usepackage{tikz,amsmath,amssymb}.\n");
  put_decimal(tex, "% It is ", list->width * 2.54 / 96, "%.2f");
  put_decimal(tex, " cm wide and ", list->height * 2.54 / 96, "%.2f");
  g_string_append(tex, " cm high, and its text is set in the document's font.\n");
  if (uses_pdf)
    g_string_append(tex,
                    "% Its dense parts are PDF code, so it needs pdflatex or lualatex, and not dvips.\n");
  g_string_append(
      tex,
      "\\begin{tikzpicture}[x=1bp, y=1bp, line cap=round, line join=round, inner sep=0pt, outer sep=0pt]\n");
  put_length(tex, "\\useasboundingbox (0,0) rectangle (", list->width);
  put_length(tex, ",", list->height);
  g_string_append(tex, ");\n");
  if (!uses_pdf)
    return;
  g_string_append(tex, "\\def\\hyarcpdf{\\csname pgfsys@invoke\\endcsname}\n"
                       "\\def\\hyarcbegin{\\setbox0\\hbox\\bgroup}\n");
  put_length(tex, "\\def\\hyarcend{\\egroup\\ifdefined\\pdfxform \\wd0=", list->width);
  put_length(tex, "bp \\ht0=", list->height);
  g_string_append(tex, "bp \\immediate\\pdfxform0\n"
                       "  \\setbox0\\hbox{\\pdfrefxform\\pdflastxform}\\wd0=0pt \\ht0=0pt \\fi\\box0}\n");
}

GBytes *hy_tikz_write(const HyDisplayList *list) {
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_autoptr(GString) body = g_string_new(NULL);
  g_autoptr(GString) options = g_string_new(NULL);
  g_autoptr(GHashTable) colors = g_hash_table_new(NULL, NULL);
  Writer writer = {list, typesetter, body, colors, .options = options};
  set_fill(&writer, list->background);
  put_rect(&writer, (HyPoint){0, 0}, (HyPoint){list->width, list->height});
  close_path(&writer);
  write_items(&writer);

  GString *tex = g_string_new(NULL);
  put_head(tex, list, writer.uses_pdf);
  g_string_append_len(tex, body->str, (gssize)body->len);
  g_string_append(tex, "\\end{tikzpicture}%\n");
  return g_string_free_to_bytes(tex);
}
