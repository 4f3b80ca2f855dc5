#include "plot/parts/hy-mask.h"

#define ALL_BITS G_MAXUINT64

HyMask *hy_mask_new(HyRect area, double density) {
  HyMask *mask = g_new(HyMask, 1);
  /* Bits coincide with device pixels. */
  mask->area = (HyRect){floor(area.x), floor(area.y), ceil(area.width) + 1, ceil(area.height) + 1};
  mask->density = density;
  mask->columns = (int)ceil(mask->area.width * density);
  mask->rows = (int)ceil(mask->area.height * density);
  mask->words = (mask->rows + 1) / 64 + 1;
  mask->bits = g_new0(guint64, (gsize)mask->columns * mask->words);
  return mask;
}

HyMask *hy_mask_copy(const HyMask *mask) {
  HyMask *copy = g_memdup2(mask, sizeof *mask);
  copy->bits = g_memdup2(mask->bits, (gsize)mask->columns * mask->words * sizeof *mask->bits);
  return copy;
}

HyMask *hy_mask_copy_without(const HyMask *mask, const HyMask *other) {
  HyMask *copy = hy_mask_copy(mask);
  gsize count = (gsize)mask->columns * mask->words;
  for (gsize i = 0; other->density == mask->density && i < count; i++)
    copy->bits[i] &= ~other->bits[i];
  return copy;
}

void hy_mask_free(HyMask *mask) {
  g_free(mask->bits);
  g_free(mask);
}

/* The bits whose middles lie between two coordinates, or the nearest one. FALSE if that is outside. */
static gboolean find_bits(double low, double high, int count, int *first, int *last) {
  if (!(high >= 0 && low < count))
    return FALSE;
  *first = (int)(MAX(low, 0) + 0.5);
  *last = (int)(MIN(high, count) + 0.5) - 1;
  if (*last < *first)
    *first = *last = (int)CLAMP((low + high) / 2, 0, count - 1);
  return TRUE;
}

static inline void set_rows(guint64 *words, guint first_row, guint last_row) {
  guint first_word = first_row / 64, last_word = last_row / 64;
  guint64 head = ALL_BITS << (first_row % 64), tail = ALL_BITS >> (63 - last_row % 64);
  if (first_word == last_word) {
    words[first_word] |= head & tail;
    return;
  }
  words[first_word] |= head;
  for (guint word = first_word + 1; word < last_word; word++)
    words[word] = ALL_BITS;
  words[last_word] |= tail;
}

void hy_mask_fill(HyMask *mask, double left, double top, double right, double bottom) {
  double x = mask->area.x, y = mask->area.y, density = mask->density;
  int first_column, last_column, first_row, last_row;
  if (!find_bits((left - x) * density, (right - x) * density, mask->columns, &first_column, &last_column) ||
      !find_bits((top - y) * density, (bottom - y) * density, mask->rows, &first_row, &last_row))
    return;
  for (int column = first_column; column <= last_column; column++)
    set_rows(mask->bits + (gsize)column * mask->words, first_row, last_row);
}

static HyPoint to_bits(const HyMask *mask, HyPoint point) {
  return (HyPoint){(point.x - mask->area.x) * mask->density, (point.y - mask->area.y) * mask->density};
}

void hy_mask_stroke(HyMask *mask, HyPoint from, HyPoint to, double width) {
  double radius = width / 2, top = MIN(from.y, to.y) - radius, bottom = MAX(from.y, to.y) + radius;
  if (!(MIN(fabs(to.x - from.x), fabs(to.y - from.y)) * mask->density >= 1)) {
    hy_mask_fill(mask, MIN(from.x, to.x) - radius, top, MAX(from.x, to.x) + radius, bottom);
    return;
  }
  HyPoint a = to_bits(mask, from.x < to.x ? from : to), b = to_bits(mask, from.x < to.x ? to : from);
  radius = MAX(radius * mask->density, 0.5);
  int first_column, last_column, first_row, last_row;
  if (!find_bits(a.x - radius, b.x + radius, mask->columns, &first_column, &last_column) ||
      !find_bits(MIN(a.y, b.y) - radius, MAX(a.y, b.y) + radius, mask->rows, &first_row, &last_row))
    return;
  /* In each column the pen reaches this far above and below the line. */
  double slope = (b.y - a.y) / (b.x - a.x), reach = radius * (1 + fabs(slope));
  double y = a.y + slope * (first_column + 0.5 - a.x);
  guint64 *words = mask->bits + (gsize)first_column * mask->words;
  gsize stride = mask->words;
  for (int column = first_column; column <= last_column; column++, y += slope, words += stride) {
    gint64 low = MAX((gint64)(y - reach + 0.5), first_row), high = MIN((gint64)(y + reach - 0.5), last_row);
    if (low <= high)
      set_rows(words, low, high);
  }
}

gboolean hy_mask_covers(const HyMask *mask, HyPoint from, HyPoint to, int steps) {
  if (!hy_mask_get(mask, to) || !hy_mask_get(mask, from))
    return FALSE;
  HyPoint at = to_bits(mask, from), end = to_bits(mask, to);
  HyPoint step = {(end.x - at.x) / steps, (end.y - at.y) / steps};
  for (int i = 1; i < steps; i++) {
    at = (HyPoint){at.x + step.x, at.y + step.y};
    if (!hy_mask_get_bit(mask, (int)at.x, (int)at.y))
      return FALSE;
  }
  return TRUE;
}

/* Looks for a set bit, or with `flip` all ones, for a clear one. */
static gboolean find_bit(const HyMask *mask, HyRect rect, guint64 flip) {
  double left = (rect.x - mask->area.x) * mask->density, right = left + rect.width * mask->density;
  double top = (rect.y - mask->area.y) * mask->density, bottom = top + rect.height * mask->density;
  if (!(right >= 0 && bottom >= 0 && left < mask->columns && top < mask->rows))
    return flip != 0;
  int first_row = (int)MAX(top, 0), last_row = (int)MIN(bottom, mask->rows - 1);
  int first_column = (int)MAX(left, 0), last_column = (int)MIN(right, mask->columns - 1);
  for (int word = first_row / 64; word <= last_row / 64; word++) {
    guint64 wanted = (word == first_row / 64 ? ALL_BITS << (first_row % 64) : ALL_BITS) &
                     (word == last_row / 64 ? ALL_BITS >> (63 - last_row % 64) : ALL_BITS);
    for (int column = first_column; column <= last_column; column++) {
      if (wanted & (mask->bits[column * mask->words + word] ^ flip))
        return TRUE;
    }
  }
  return FALSE;
}

gboolean hy_mask_has_any(const HyMask *mask, HyRect rect) {
  return find_bit(mask, rect, 0);
}

gboolean hy_mask_is_full(const HyMask *mask, HyRect rect) {
  return !find_bit(mask, rect, ALL_BITS);
}

void hy_mask_keep_stripes(HyMask *mask) {
  guint64 stripes = mask->density >= 2 ? 0x003f003f003f003f : 0x0707070707070707;
  /* Four columns at a time, or a ragged patch would take tens of thousands of rectangles. */
  for (int column = 0; column < mask->columns; column += 4) {
    int end = MIN(column + 4, mask->columns);
    for (int word = 0; word < mask->words; word++) {
      guint64 any = 0;
      for (int i = column; i < end; i++)
        any |= mask->bits[i * mask->words + word];
      for (int i = column; i < end; i++)
        mask->bits[i * mask->words + word] = any & stripes;
    }
  }
}

static guint64 common_bits(const HyMask *mask, int column, int count, int word) {
  guint64 common = column + count <= mask->columns ? ALL_BITS : 0;
  for (int i = 0; i < count && common; i++)
    common &= mask->bits[(column + i) * mask->words + word];
  return common;
}

/* The aligned groups of four bits that are all set. */
static guint64 whole_nibbles(guint64 bits) {
  bits &= bits >> 2;
  return (bits & bits >> 1 & 0x1111111111111111) * 15;
}

/* Sets each bit that is next to a set one; or, with `flip` all ones, clears each that is next to a clear one.
 */
static void spread(HyMask *mask, guint64 flip) {
  for (int word = 0; word < mask->words; word++) {
    guint64 *bits = mask->bits + word, left = 0;
    for (int column = 0; column < mask->columns; column++, bits += mask->words) {
      guint64 here = *bits ^ flip, right = column + 1 < mask->columns ? bits[mask->words] ^ flip : 0;
      guint64 near = left | here | right;
      *bits = (near | near << 1 | near >> 1) ^ flip;
      left = here;
    }
  }
}

void hy_mask_keep_solid(HyMask *mask) {
  spread(mask, 0);
  spread(mask, ALL_BITS);
  for (int column = 0; column < mask->columns; column += 4) {
    for (int word = 0; word < mask->words; word++) {
      guint64 solid = whole_nibbles(common_bits(mask, column, 4, word));
      for (int i = column; i < MIN(column + 4, mask->columns); i++)
        mask->bits[i * mask->words + word] = solid;
    }
  }
}

static void flush_strip(HyMask *mask, int column, int count, HyDisplayList *list, HyColor color) {
  double size = 1 / mask->density;
  int start = -1;
  /* The last word always ends with a clear bit, which closes the last run. */
  for (int word = 0; word < mask->words; word++) {
    guint64 common = common_bits(mask, column, count, word);
    for (int i = 0; i < count && common; i++)
      mask->bits[(column + i) * mask->words + word] &= ~common;
    for (guint64 edges = common ^ (common << 1 | (start >= 0)); edges; edges &= edges - 1) {
      int row = word * 64 + __builtin_ctzll(edges);
      if (start >= 0) {
        HyRect rect = {mask->area.x + column * size, mask->area.y + start * size, count * size,
                       (row - start) * size};
        hy_display_list_add_rect(list, rect, color);
      }
      start = start >= 0 ? -1 : row;
    }
  }
}

void hy_mask_flush(HyMask *mask, HyDisplayList *list, HyColor color) {
  /* Wide strips first: a rasteriser is slow on thin rectangles. */
  for (int count = 256; count >= 1; count /= count > 4 ? 4 : 2) {
    for (int column = 0; column + count <= mask->columns; column += count)
      flush_strip(mask, column, count, list, color);
  }
}
