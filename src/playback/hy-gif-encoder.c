/* A movie as a GIF. Each frame is painted over the one before: it holds only the rectangle in which they
 * differ, is transparent where they agree, and has a palette of its own for the pixels that are left. */
#include <gif_lib.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "playback/hy-encoder-private.h"
#include "playback/hy-palette-private.h"

#define MAX_COLORS 256
/* In hundredths of a second, so that the end is seen before the start comes again. */
#define PAUSE_AT_END 100
/* The high byte of cairo's RGB24 is undefined. */
#define RGB_BITS 0xffffffu
#define UNCHANGED G_MAXUINT32

typedef struct {
  const HyEncoding *encoding;
  GifFileType *file;
  cairo_surface_t *image, *previous;
  GifPixelType *line;
} Gif;

static int write_bytes(GifFileType *file, const GifByteType *bytes, int size) {
  hy_output_write(file->UserData, bytes, size);
  return size;
}

static gboolean fail(int code, GError **error) {
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("The GIF could not be made (%s). Try a smaller size."),
              GifErrorString(code));
  return FALSE;
}

static void gif_free(gpointer state) {
  Gif *gif = state;
  if (gif->file)
    EGifCloseFile(gif->file, NULL);
  cairo_surface_destroy(gif->image);
  cairo_surface_destroy(gif->previous);
  g_free(gif->line);
  g_free(gif);
}

static gboolean put_head(GifFileType *file, int width, int height) {
  static const char application[] = "NETSCAPE2.0";
  static const GifByteType loop_for_ever[] = {1, 0, 0};
  EGifSetGifVersion(file, TRUE);
  return EGifPutScreenDesc(file, width, height, 8, 0, NULL) &&
         EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
         EGifPutExtensionBlock(file, sizeof application - 1, application) &&
         EGifPutExtensionBlock(file, sizeof loop_for_ever, loop_for_ever) && EGifPutExtensionTrailer(file);
}

static gpointer gif_start(const HyEncoding *encoding, GError **error) {
  int code = 0;
  Gif *gif = g_new(Gif, 1);
  *gif = (Gif){.encoding = encoding,
               .file = EGifOpen(encoding->output, write_bytes, &code),
               .image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, encoding->width, encoding->height),
               .previous = cairo_image_surface_create(CAIRO_FORMAT_RGB24, encoding->width, encoding->height),
               .line = g_new(GifPixelType, encoding->width)};
  if (gif->file && put_head(gif->file, encoding->width, encoding->height))
    return gif;
  fail(gif->file ? gif->file->Error : code, error);
  gif_free(gif);
  return NULL;
}

static cairo_t *gif_begin_frame(gpointer state) {
  Gif *gif = state;
  cairo_surface_t *spare = gif->previous;
  gif->previous = gif->image;
  gif->image = spare;
  return cairo_create(gif->image);
}

/* A row of a frame, and of the frame before if there is one. */
typedef struct {
  const guint32 *now, *before;
} Row;

static const guint32 *pixels_of(cairo_surface_t *image, int y) {
  return (gpointer)(cairo_image_surface_get_data(image) + (gsize)y * cairo_image_surface_get_stride(image));
}

static Row row_at(const Gif *gif, guint frame, int y) {
  return (Row){pixels_of(gif->image, y), frame > 0 ? pixels_of(gif->previous, y) : NULL};
}

static guint32 change_at(Row row, int x) {
  return row.before && ((row.now[x] ^ row.before[x]) & RGB_BITS) == 0 ? UNCHANGED : row.now[x] & RGB_BITS;
}

/* Counts the pixels that changed, and returns the rectangle around them; if none did, a single pixel. */
static cairo_rectangle_int_t survey_changes(const Gif *gif, guint frame, HyPalette *palette) {
  int width = gif->encoding->width, left = width, right = 0, top = gif->encoding->height, bottom = 0;
  for (int y = 0; y < gif->encoding->height; y++) {
    Row row = row_at(gif, frame, y);
    if (row.before && memcmp(row.now, row.before, width * sizeof *row.now) == 0)
      continue;
    for (int x = 0; x < width; x++) {
      guint32 color = change_at(row, x);
      if (color == UNCHANGED)
        continue;
      hy_palette_count(palette, color);
      left = MIN(left, x);
      right = MAX(right, x + 1);
      top = MIN(top, y);
      bottom = y + 1;
    }
  }
  return left < right ? (cairo_rectangle_int_t){left, top, right - left, bottom - top}
                      : (cairo_rectangle_int_t){0, 0, 1, 1};
}

/* The frames' ends are rounded, and not their lengths, so the movie keeps time at any rate. */
static gboolean put_timing(const Gif *gif, guint frame, int transparent) {
  const HyMovie *movie = gif->encoding->movie;
  int delay = (int)(round(100 * (frame + 1.0) / movie->fps) - round(100.0 * frame / movie->fps));
  GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                  .DelayTime = delay + (frame + 1 == movie->n_frames ? PAUSE_AT_END : 0),
                                  .TransparentColor = frame > 0 ? transparent : NO_TRANSPARENT_COLOR};
  GifByteType bytes[4];
  return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, bytes), bytes);
}

static gboolean put_area(GifFileType *file, cairo_rectangle_int_t area, const guint32 *colors, int n_colors) {
  GifColorType entries[MAX_COLORS] = {0};
  for (int i = 0; i < n_colors; i++)
    entries[i] = (GifColorType){colors[i] >> 16, colors[i] >> 8 & 0xff, colors[i] & 0xff};
  int bits = GifBitSize(n_colors + 1);
  ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = entries};
  return EGifPutImageDesc(file, area.x, area.y, area.width, area.height, FALSE, &map);
}

static gboolean gif_end_frame(gpointer state, guint frame, GError **error) {
  Gif *gif = state;
  cairo_surface_flush(gif->image);
  g_autoptr(HyPalette) palette = hy_palette_new();
  cairo_rectangle_int_t area = survey_changes(gif, frame, palette);
  guint32 colors[MAX_COLORS];
  int n_colors = (int)hy_palette_choose(palette, colors, MAX_COLORS - 1), transparent = n_colors;

  gboolean is_put = put_timing(gif, frame, transparent) && put_area(gif->file, area, colors, n_colors);
  for (int y = area.y; is_put && y < area.y + area.height; y++) {
    Row row = row_at(gif, frame, y);
    for (int i = 0; i < area.width; i++) {
      guint32 color = change_at(row, area.x + i);
      gif->line[i] = color == UNCHANGED ? (guint)transparent : hy_palette_find(palette, color);
    }
    is_put = EGifPutLine(gif->file, gif->line, area.width);
  }
  return is_put || fail(gif->file->Error, error);
}

static gboolean gif_finish(gpointer state, GError **error) {
  Gif *gif = state;
  int code = 0;
  return EGifCloseFile(g_steal_pointer(&gif->file), &code) || fail(code, error);
}

const HyEncoder hy_gif_encoder = {
    .ending = ".gif",
    .max_fps = HY_MOVIE_MAX_GIF_FPS,
    .side_step = 1,
    .start = gif_start,
    .begin_frame = gif_begin_frame,
    .end_frame = gif_end_frame,
    .finish = gif_finish,
    .free = gif_free,
};
