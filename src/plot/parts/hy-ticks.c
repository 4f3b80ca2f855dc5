#include "plot/parts/hy-ticks.h"

#include <stdlib.h>
#include <string.h>

#include "plot/parts/hy-scale.h"
#include "type/hy-label.h"

#define MINUS "−"

/* Ticks are counted in decimal, as digits × 10^exponent, so that no rounding reaches their text. */
typedef struct {
  gint64 digits;
  int exponent;
} Decimal;

static double decimal_value(Decimal number) {
  char text[48];
  g_snprintf(text, sizeof text, "%" G_GINT64_FORMAT "e%d", number.digits, number.exponent);
  return g_ascii_strtod(text, NULL);
}

static void append_plain(GString *text, Decimal number) {
  if (number.digits < 0)
    g_string_append(text, MINUS);
  int decimals = MAX(-number.exponent, 0);
  g_string_append_printf(text, "%0*" G_GINT64_FORMAT, decimals + 1, ABS(number.digits));
  if (decimals > 0)
    g_string_insert_c(text, text->len - decimals, '.');
  for (int i = 0; i < number.exponent && number.digits != 0; i++)
    g_string_append_c(text, '0');
}

static void append_power(GString *text, int power) {
  g_string_append_printf(text, "10^{%s%d}", power < 0 ? MINUS : "", ABS(power));
}

/* `power` is that of the largest number among those that are written alike. */
static GString *write_decimal(Decimal number, int power) {
  GString *text = g_string_new(NULL);
  if (power >= -3 && (power < 5 || (power < 12 && number.exponent < 4))) {
    append_plain(text, number);
  } else if (number.digits == 0) {
    g_string_append_c(text, '0');
  } else {
    append_plain(text, (Decimal){number.digits, number.exponent - power});
    g_string_append(text, "×");
    append_power(text, power);
  }
  return text;
}

static int power_of(double value) {
  return value != 0 ? (int)floor(log10(fabs(value)) + 1e-13) : 0;
}

static void add_tick(HyTicks *ticks, double value, GString *text) {
  if (ticks->count < HY_MAX_TICKS) {
    HyTick *tick = &ticks->ticks[ticks->count++];
    tick->value = value;
    g_strlcpy(tick->text, text->str, sizeof tick->text);
  }
  g_string_free(text, TRUE);
}

/* The least of 1, 2 and 5 times a power of ten that is not below `least`. */
static Decimal round_step(double least) {
  Decimal step = {1, power_of(least)};
  double ratio = least / decimal_value(step) * (1 - 1e-9);
  if (ratio > 5)
    step.exponent++;
  else if (ratio > 1)
    step.digits = ratio > 2 ? 5 : 2;
  return step;
}

static Decimal finer_step(Decimal step) {
  return step.digits == 1 ? (Decimal){5, step.exponent - 1} : (Decimal){step.digits / 2, step.exponent};
}

static void choose_linear(HyTicks *ticks, HyRange range, gboolean whole, double parts) {
  double least = MIN(range.high / parts - range.low / parts, 1e308);
  Decimal step = round_step(whole ? MAX(least, 1) : least);
  gint64 first, last;
  for (;; step = finer_step(step)) {
    double size = decimal_value(step);
    first = (gint64)ceil(range.low / size - 1e-9);
    last = (gint64)floor(range.high / size + 1e-9);
    /* A lone tick gives no sense of scale. */
    if (last > first || (whole && size <= 1))
      break;
  }
  int power = power_of(decimal_value((Decimal){MAX(ABS(first), ABS(last)) * step.digits, step.exponent}));
  /* 2, 4, … 12 times a power of ten read better than 0.2, 0.4, … 1.2 times the next. */
  if (step.exponent == power - 1 && MAX(ABS(first), ABS(last)) * step.digits < 15 &&
      (power < -3 || power > 5))
    power--;
  for (gint64 k = first; k <= last; k++) {
    Decimal number = {k * step.digits, step.exponent};
    add_tick(ticks, decimal_value(number), write_decimal(number, power));
  }
}

static void choose_decades(HyTicks *ticks, double low, double high, double parts) {
  HyTicks powers = {0};
  choose_linear(&powers, (HyRange){low, high}, TRUE, parts);
  for (guint i = 0; i < powers.count; i++) {
    int power = (int)powers.ticks[i].value;
    GString *text = g_string_new(NULL);
    if (low > -3 && high < 4)
      append_plain(text, (Decimal){1, power});
    else
      append_power(text, power);
    add_tick(ticks, decimal_value((Decimal){1, power}), text);
  }
  ticks->decades = powers.count > 1 && powers.ticks[1].value - powers.ticks[0].value == 1;
}

/* `digits` times each power of ten, as in "125". */
static void choose_multiples(HyTicks *ticks, HyRange range, gboolean whole, const char *digits) {
  for (int power = power_of(range.low); power <= power_of(range.high); power++) {
    for (const char *digit = digits; *digit; digit++) {
      Decimal number = {*digit - '0', power};
      double value = decimal_value(number);
      if (value >= range.low && value <= range.high && (!whole || power >= 0))
        add_tick(ticks, value, write_decimal(number, power));
    }
  }
}

static void choose_log(HyTicks *ticks, HyRange range, gboolean whole, double parts) {
  double low = log10(range.low), high = log10(range.high);
  if (high - low < 0.8)
    choose_linear(ticks, range, whole, parts * 0.7);
  else if (floor(high) - ceil(low) >= 1 && 3 * (high - low) > MIN(parts, 7))
    choose_decades(ticks, whole ? MAX(low, 0) : low, MAX(high, whole ? 1 : high), parts);
  else
    choose_multiples(ticks, range, whole, high - low < 1.3 && parts > 5 ? "12357" : "125");
}

void hy_ticks_choose(HyTicks *ticks, const HyAxis *axis, gboolean whole, double parts) {
  ticks->count = 0;
  ticks->decades = FALSE;
  parts = CLAMP(parts, 2, HY_MAX_TICKS - 2);
  if (axis->log)
    choose_log(ticks, axis->range, whole, parts);
  else
    choose_linear(ticks, axis->range, whole, parts);
}

void hy_ticks_choose_powers(HyTicks *ticks, HyRange logarithms, double parts) {
  HyRange range = {pow(10, CLAMP(logarithms.low, -300, 300)), pow(10, CLAMP(logarithms.high, -300, 300))};
  HyTicks all;
  /* Rounding must not lose a tick at either end. */
  hy_ticks_choose(&all, &(HyAxis){.range = hy_range_pad(range, TRUE, 1e-9), .log = TRUE}, FALSE, parts);
  *ticks = (HyTicks){0};
  double slack = 1e-8 * hy_range_radius(logarithms);
  for (guint i = 0; i < all.count; i++) {
    all.ticks[i].value = log10(all.ticks[i].value);
    if (all.ticks[i].value >= logarithms.low - slack && all.ticks[i].value <= logarithms.high + slack)
      ticks->ticks[ticks->count++] = all.ticks[i];
  }
}

void hy_ticks_name(HyTicks *ticks, HyRange range, const char *const *names, double parts) {
  if (!names)
    return;
  double first = MAX(ceil(range.low), 1), last = MIN(floor(range.high), g_strv_length((GStrv)names));
  if (first > last)
    return;
  *ticks = (HyTicks){0};
  guint step = (guint)((last - first) / CLAMP(1.5 * parts, 2, HY_MAX_TICKS - 2)) + 1;
  for (guint value = (guint)first; value <= last; value += step) {
    /* Escaped, it must still fit a tick's text. */
    g_autofree char *start = g_strndup(names[value - 1], 22), *text = hy_label_escape(start);
    add_tick(ticks, value, g_string_new(text));
  }
}

char *hy_ticks_format(double value, int digits) {
  g_return_val_if_fail(isfinite(value) && digits >= 1 && digits <= 17, NULL);
  char format[16], text[G_ASCII_DTOSTR_BUF_SIZE];
  g_snprintf(format, sizeof format, "%%.%de", digits - 1);
  g_ascii_formatd(text, sizeof text, format, value);
  char *point = strchr(text, '.'), *end;
  if (point)
    memmove(point, point + 1, strlen(point));
  Decimal number = {g_ascii_strtoll(text, &end, 10)};
  int power = (int)g_ascii_strtoll(end + 1, NULL, 10);
  for (number.exponent = power - digits + 1; number.exponent < power && number.digits % 10 == 0;
       number.exponent++)
    number.digits /= 10;
  return g_string_free(write_decimal(number, power), FALSE);
}
