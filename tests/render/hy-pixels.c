#include "hy-pixels.h"

#include <stdlib.h>

#define BLOCK 4

static int channel_at(HyImage *image, int x, int y, guint channel) {
  const guint32 *row =
      (guint32 *)(cairo_image_surface_get_data(image) + y * cairo_image_surface_get_stride(image));
  return (int)(row[x] >> (16 - 8 * channel) & 0xff);
}

int hy_pixels_distance(HyImage *image, double x, double y, HyColor color) {
  int most = 0;
  for (guint i = 0; i < 3; i++)
    most =
        MAX(most, abs(channel_at(image, (int)x, (int)y, i) - (int)round(255 * hy_color_channel(color, i))));
  return most;
}

static double block_difference(HyImage *first, HyImage *second, int left, int top, guint channel) {
  int sum = 0;
  for (int y = top; y < top + BLOCK; y++) {
    for (int x = left; x < left + BLOCK; x++)
      sum += channel_at(first, x, y, channel) - channel_at(second, x, y, channel);
  }
  return abs(sum) / (double)(BLOCK * BLOCK);
}

void hy_pixels_assert_alike(HyImage *first, HyImage *second, double tolerance) {
  int width = cairo_image_surface_get_width(first), height = cairo_image_surface_get_height(first);
  g_assert_cmpint(cairo_image_surface_get_width(second), ==, width);
  g_assert_cmpint(cairo_image_surface_get_height(second), ==, height);
  double worst = 0;
  HyPoint where = {0, 0};
  for (int y = 0; y + BLOCK <= height; y += BLOCK) {
    for (int x = 0; x + BLOCK <= width; x += BLOCK) {
      for (guint channel = 0; channel < 3; channel++) {
        double difference = block_difference(first, second, x, y, channel);
        where = difference > worst ? (HyPoint){x, y} : where;
        worst = MAX(worst, difference);
      }
    }
  }
  g_test_message("The pictures differ most, by %.1f, at (%.0f, %.0f)", worst, where.x, where.y);
  g_assert_cmpfloat(worst, <=, tolerance);
}
